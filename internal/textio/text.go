package textio

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// PeekBytes is how far a Text can look ahead.
const PeekBytes = 256 << 10

// RecordingMagic starts the one kind of file that is not text. Its line ends show a copy made as text.
const RecordingMagic = "AOIV\r\n\x1a\n"

// Text is a file's content, uncompressed and out of UTF-16, with no byte order
// mark.
type Text struct {
	*bufio.Reader
	zstd *zstd.Decoder

	// Of a live source, only so much can be looked at without waiting. 0 is no limit.
	ReadyLines, readyBytes int
}

// NewText tells r's compression and encoding from its first bytes.
func NewText(r io.Reader) (*Text, error) { return newText(&Text{}, r) }

func newText(t *Text, r io.Reader) (*Text, error) {
	t.wrap(r)
	switch {
	case t.startsWith("\x1f\x8b"):
		unzipped, err := gzip.NewReader(t.Reader)
		if err != nil {
			return nil, explain("gzip", err)
		}
		t.wrap(unpacking("gzip", unzipped))
	case t.startsWith("\x28\xb5\x2f\xfd"):
		var err error
		if t.zstd, err = zstd.NewReader(t.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)); err != nil {
			return nil, err
		}
		t.wrap(unpacking("zstd", t.zstd))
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

// unpacking passes on what a decompressor reads, and explains its errors.
func unpacking(format string, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		return n, explain(format, err)
	})
}

// explain words an early end. The format's name is also that of its usual tool.
func explain(format string, err error) error {
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return fmt.Errorf("the %[1]s data is cut short, as when its writer is still running or was killed; "+
		"fetch the whole file, or unpack what there is with %[1]s -dc and open that", format)
}

func (t *Text) wrap(r io.Reader) { t.Reader = bufio.NewReaderSize(&sticky{Reader: r}, PeekBytes) }

// Head returns the start of what is left, without consuming it. An error
// shows again when the reading gets there.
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

// sticky repeats its first error, which a Peek would otherwise use up.
type sticky struct {
	io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}

// UTF8 returns b as a string. What is not UTF-8 is taken for Windows-1252, which
// keeps different names different whatever the encoding really was.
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

// Bool reads the usual ways to write true and false.
func Bool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "on", "1", "1.0":
		return true, true
	case "false", "f", "no", "n", "off", "0", "0.0":
		return false, true
	}
	return false, false
}
