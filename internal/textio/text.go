package textio

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// PeekBytes is how far a Text can look ahead.
const PeekBytes = 256 << 10

// RecordingMagic starts a recording, the only binary format. As in PNG, the CR and LF
// bytes reveal a transfer that has converted line endings.
const RecordingMagic = "AOIV\r\n\x1a\n"

// Text is a file's content after decompression and conversion from UTF-16, without
// a byte order mark.
type Text struct {
	*bufio.Reader
	zstd *zstd.Decoder

	// How much of a live source can be read without blocking. 0 means no limit.
	ReadyLines, readyBytes int
}

// NewText detects r's compression and encoding from its first bytes.
func NewText(r io.Reader) (*Text, error) { return newText(&Text{}, r) }

func newText(t *Text, r io.Reader) (*Text, error) {
	t.wrap(r)
	switch {
	case t.startsWith("\x1f\x8b"):
		unzipped, err := gzip.NewReader(t.Reader)
		if err != nil {
			return nil, explain("gzip", err)
		}
		t.wrap(explainErrors("gzip", unzipped))
	case t.startsWith("\x28\xb5\x2f\xfd"):
		var err error
		if t.zstd, err = zstd.NewReader(t.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)); err != nil {
			return nil, err
		}
		t.wrap(explainErrors("zstd", t.zstd))
	}

	switch head, _ := t.Peek(4); {
	case t.startsWith("\xef\xbb\xbf"):
		_, _ = t.Discard(3) // they were just peeked
	case t.startsWith("\xff\xfe") || len(head) == 4 && head[0] != 0 && head[1] == 0 && head[3] == 0:
		t.wrap(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(t.Reader))
	case t.startsWith("\xfe\xff") || len(head) == 4 && head[0] == 0 && head[1] != 0 && head[2] == 0:
		t.wrap(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(t.Reader))
	}
	if head := t.Head(); !t.startsWith(RecordingMagic) && bytes.Count(head[:min(len(head), 512)], []byte{0}) > 2 {
		t.Close()
		return nil, errors.New("this is not text; a scenario is YAML, a level is OBJ, and a log is CSV, TSV or JSON Lines")
	}
	return t, nil
}

// explainErrors wraps a decompressor, to explain its errors.
func explainErrors(format string, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		return n, explain(format, err)
	})
}

// explain adds advice to an unexpected end of input. The format's name is also the name of its command-line tool.
func explain(format string, err error) error {
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return fmt.Errorf("the %[1]s data is truncated, perhaps because its writer is still running or was killed; "+
		"get the complete file, or decompress this part with %[1]s -dc and open the result", format)
}

func (t *Text) wrap(r io.Reader) {
	t.Reader = bufio.NewReaderSize(&stickyErrorReader{Reader: r}, PeekBytes)
}

// Head returns the start of the unread text, without consuming it. If Head meets a
// read error, a later Read returns that error.
func (t *Text) Head() []byte {
	head, _ := t.Peek(cmp.Or(t.readyBytes, PeekBytes))
	return head
}

func (t *Text) startsWith(magic string) bool {
	head, _ := t.Peek(len(magic))
	return string(head) == magic
}

// Close releases the decompressor. It does not close the underlying reader.
func (t *Text) Close() {
	if t.zstd != nil {
		t.zstd.Close()
	}
}

// stickyErrorReader returns its first error on every later Read. Otherwise a Peek would consume the error.
type stickyErrorReader struct {
	io.Reader
	err error
}

func (s *stickyErrorReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}

// UTF8 returns b as a string. Text that is not valid UTF-8 is decoded as Windows-1252.
// That keeps distinct names distinct, whatever the real encoding is.
func UTF8(b []byte) (text string, converted bool) {
	if utf8.Valid(b) {
		return string(b), false
	}
	runes := make([]rune, len(b))
	for i, c := range b {
		if runes[i] = charmap.Windows1252.DecodeByte(c); runes[i] == utf8.RuneError {
			runes[i] = rune(c)
		}
	}
	return string(runes), true
}
