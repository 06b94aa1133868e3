package textio

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// PeekBytes is how far a Text can look ahead.
const PeekBytes = 256 << 10

// RecordingMagic starts a recording. As in PNG, the CR and LF
// bytes reveal a transfer that has converted line endings.
const RecordingMagic = "AOIV\r\n\x1a\n"

// IsGLB reports whether a file starts like a binary glTF model: "glTF", and then a small 32-bit version.
func IsGLB(head []byte) bool {
	return len(head) >= 8 && string(head[:4]) == "glTF" && string(head[5:8]) == "\x00\x00\x00"
}

// Text is a file's content after decompression and decoding, without a byte order mark.
type Text struct {
	*bufio.Reader
	Encoding   Encoding // what the text was decoded from; zero if its bytes are passed through
	Compressed bool
	zstd       *zstd.Decoder

	// How much of a live source can be read without blocking. 0 means no limit.
	ReadyLines, readyBytes int
}

// NewText is [Encoding.NewText] for a file whose encoding has not been named.
func NewText(r io.Reader) (*Text, error) { return Encoding("").NewText(r) }

// NewText decompresses r if it is gzip or zstd, and decodes it.
func (e Encoding) NewText(r io.Reader) (*Text, error) { return newText(&Text{Encoding: e}, r) }

func newText(t *Text, r io.Reader) (*Text, error) {
	t.wrap(r)
	if err := t.decompress(); err != nil {
		return nil, err
	}
	if magic, _ := t.Peek(len(RecordingMagic)); string(magic) == RecordingMagic || IsGLB(magic) {
		return t, nil // the binary formats pass through
	}
	if err := t.refuseKnownBinary(); err != nil {
		t.Close()
		return nil, err
	}
	head, _ := t.Peek(4)
	t.Encoding = t.Encoding.effective(head)
	t.wrap(t.Encoding.decode(t.Reader))
	if head := t.Head(); bytes.Count(head[:min(len(head), 512)], []byte{0}) > 2 {
		t.Close()
		return nil, fmt.Errorf("%w; a scenario is YAML, a level is OBJ, glTF, GLB or a Tiled map, and a log is text or Parquet", ErrNotText)
	}
	return t, nil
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
