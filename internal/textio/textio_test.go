package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func readLines(content string) (all []string, lines *Lines, err error) {
	text, err := NewText(strings.NewReader(content))
	if err != nil {
		return nil, nil, err
	}
	defer text.Close()
	lines = NewLines(text)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		all = append(all, line)
	}
	return all, lines, lines.Err()
}

func TestEveryEncodingGivesTheSameLines(t *testing.T) {
	const plain = "a\né\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(w, plain); err != nil || w.Close() != nil {
		t.Fatal("cannot compress the sample")
	}
	for name, content := range map[string]string{
		"UTF-8":           plain,
		"BOMs and CRLF":   "\ufeffa\r\n\ufeffé\r\n",
		"lone CR":         "a\ré",
		"UTF-16LE":        "\xff\xfea\x00\n\x00\xe9\x00",
		"UTF-16BE no BOM": "\x00a\x00\n\x00\xe9",
		"Windows-1252":    "a\n\xe9\n",
		"gzip":            zipped.String(),
		"padded gzip":     zipped.String() + strings.Repeat("\x00", 500),
		"pzstd":           "P*M\x18\x04\x00\x00\x00size" + string(zstd.EncodeTo(nil, []byte(plain))),
		"zstd --long=28":  "\x28\xb5\x2f\xfd\x00\x90\x29\x00\x00" + plain, // one raw block
		"zstd":            string(zstd.EncodeTo(nil, []byte(plain))),
	} {
		got, lines, err := readLines(content)
		if err != nil || !slices.Equal(got, []string{"a", "é"}) || lines.Number != 2 || (lines.Converted == 2) != (name == "Windows-1252") {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestUnreadableInputIsRefused(t *testing.T) {
	for content, want := range map[string]string{"\x00\x00\x00\x00\x01": "this is not text", "\x1f\x8b\x08": "the gzip data is truncated"} {
		if _, _, err := readLines(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
	longest := strings.Repeat("x", MaxLineBytes)
	if got, _, err := readLines(longest + "\r\n" + longest + "x\n"); len(got) != 1 || !errors.Is(err, bufio.ErrTooLong) {
		t.Errorf("read %d long lines, and then %v", len(got), err)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"ticks", "aoi.enter", "seed"}
	for name, want := range map[string]string{
		"tiks":  `did you mean "ticks"?`,
		"enter": `did you mean "aoi.enter"?`,
		"zzz":   "use ticks, aoi.enter or seed",
	} {
		if got := Suggest(name, known); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
