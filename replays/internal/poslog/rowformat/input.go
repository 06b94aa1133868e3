package rowformat

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"aoiviz/internal/textio"
)

const (
	// The format and the columns are detected from a sample of at most this size.
	sampleLines = 2000
	sampleBytes = 8 << 20
)

type line struct {
	number int
	text   string
}

// input is the file that a format reads. It gives the lines that are not blank, and can
// look ahead. A format that has no lines uses reader directly.
type input struct {
	Options
	name    string
	text    *textio.Text
	reader  io.Reader // text, with a copy to Options.Copy
	scanner *textio.Lines
	queue   []line // peeked, but not consumed
	err     error

	sink        Sink   // nil until File.Read
	start       []line // the lines that were scanned before File.Read
	longLines   []int  // the lines that were skipped before File.Read
	hasProse    bool   // see [File.HasProse]
	columnsLine int    // the line that an error about columns points at
}

func newInput(name string, text *textio.Text, options Options) *input {
	in := &input{Options: options, name: name, text: text, reader: text, columnsLine: 1}
	if in.Copy != nil {
		in.reader = io.TeeReader(text, in.Copy)
	}
	if in.scanner = textio.NewLines(in.reader); in.SkipLongLines {
		in.scanner.OnLongLine = in.skipLongLine
	}
	return in
}

var errLongLine = errors.New("past the line limit of 1 MiB; write each row on its own line")

func (in *input) skipLongLine(number int) {
	if in.sink == nil {
		in.longLines = append(in.longLines, number)
	} else {
		in.sink.Skip(number, errLongLine.Error())
	}
}

func (in *input) place(line int) textio.Place { return textio.Place{File: in.name, Line: line} }

// ready reports whether another line can be scanned without blocking on a live source.
func (in *input) ready() bool {
	return in.text.ReadyLines == 0 || in.scanner.Number < in.text.ReadyLines
}

// peek returns up to n lines without consuming them.
func (in *input) peek(n int) []line {
	for size := 0; len(in.queue) < n && size < sampleBytes && in.ready(); {
		next, ok := in.scan()
		if !ok {
			break
		}
		in.queue, size = append(in.queue, next), size+len(next.text)
	}
	return in.queue[:min(n, len(in.queue))]
}

// discard consumes n lines that peek has returned.
func (in *input) discard(n int) { in.queue = in.queue[n:] }

// next consumes a line. It reports false at the end of the file, or if in.err is set.
func (in *input) next() (line, bool) {
	if len(in.queue) == 0 {
		return in.scan()
	}
	first := in.queue[0]
	in.queue = in.queue[1:]
	return first, true
}

func (in *input) scan() (line, bool) {
	for in.err == nil {
		text, more := in.scanner.Next()
		if !more {
			break
		}
		if isBlank(text) {
			continue
		}
		l := line{in.scanner.Number, text}
		if in.sink == nil {
			in.start = append(in.start, l)
		}
		return l, true
	}
	place := in.place(in.scanner.Number + 1)
	switch err := in.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		in.err = place.Errorf("%w", errLongLine)
	case err != nil:
		in.err = place.Errorf("%w", err)
	}
	return line{}, false
}

// isBlank reports whether a line has only spaces, delimiters, quotes and padding.
func isBlank(text string) bool {
	for i := range len(text) {
		if text[i] > ';' || text[i]-'0' <= 9 || strings.IndexByte(" \t,;\"\x00\x1a", text[i]) < 0 {
			return false
		}
	}
	return true
}

func isComment(text string) bool {
	if text != "" && text[0] >= '0' {
		return false
	}
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "% ")
}
