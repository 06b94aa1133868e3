package textio

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// maxZstdWindowBytes is the window of zstd --long=30. The decoder may allocate the whole window.
const maxZstdWindowBytes = 1 << 30

// decompress makes t read the decompressed data, if its content is gzip or zstd.
func (t *Text) decompress() (err error) {
	switch head, _ := t.Peek(4); {
	case t.startsWith("\x1f\x8b"):
		members := &gzipMembers{source: t.Reader}
		if err := members.next(); err != nil {
			return explain("gzip", err)
		}
		t.Compressed = true
		t.wrap(explainErrors("gzip", members))
	case t.startsWith("\x28\xb5\x2f\xfd") || isSkippableFrame(head):
		if t.zstd, err = zstd.NewReader(t.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindowBytes)); err != nil {
			return err
		}
		t.Compressed = true
		t.wrap(explainErrors("zstd", t.zstd))
	}
	return nil
}

// isSkippableFrame detects a zstd frame of metadata, which pzstd writes first. It has 16 magic numbers.
func isSkippableFrame(head []byte) bool {
	return len(head) == 4 && head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18"
}

// gzipMembers reads concatenated gzip members. Unlike [gzip.Reader], it skips the zero
// bytes with which tape archives and preallocated files are padded.
type gzipMembers struct {
	source *bufio.Reader
	member gzip.Reader
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	n, err := g.member.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0:
		return n, nil // the next member of a live source may not come soon
	}
	return 0, g.next()
}

// next starts the next member. It returns [io.EOF] if there is none.
func (g *gzipMembers) next() error {
	for {
		b, err := g.source.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 {
			_ = g.source.UnreadByte() // it was just read
			err := g.member.Reset(g.source)
			g.member.Multistream(false)
			return err
		}
	}
}

// explainErrors wraps a decompressor, to explain its errors.
func explainErrors(format string, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		return n, explain(format, err)
	})
}

// explain adds advice to a decompressor's error. The format's name is also the name of its command-line tool.
func explain(format string, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %[1]s data is truncated, perhaps because its writer is still running or was killed; "+
			"get the complete file, or decompress this part with %[1]s -dc and open the result", format)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("the zstd window is past the limit of 1 GiB; decompress the file with zstd -d --long=31 and open the result")
	}
	return err
}
