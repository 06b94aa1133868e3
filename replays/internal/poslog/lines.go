package poslog

import (
	"bufio"
	"errors"
	"strings"

	"aoiviz/internal/textio"
)

const (
	// Formats and columns are told from the start of a file.
	sampleLines = 2000
	sampleBytes = 8 << 20
)

type line struct {
	number int
	text   string
}

// lines reads the lines that are not blank, and can look ahead.
type lines struct {
	file    string
	text    *textio.Text
	scanner *textio.Lines
	queue   []line
	err     error

	start int // the line that an error about columns points at
}

func newLines(file string, text *textio.Text) *lines {
	return &lines{file: file, text: text, scanner: textio.NewLines(text), start: 1}
}

// ready reports whether the next line can be had without waiting for a live source.
func (l *lines) ready() bool { return l.text.ReadyLines == 0 || l.scanner.Number < l.text.ReadyLines }

// ahead returns up to n lines without consuming them.
func (l *lines) ahead(n int) []line {
	for size := 0; len(l.queue) < n && size < sampleBytes && l.ready(); {
		next, ok := l.scan()
		if !ok {
			break
		}
		l.queue, size = append(l.queue, next), size+len(next.text)
	}
	return l.queue[:min(n, len(l.queue))]
}

func (l *lines) next() (line, bool) {
	if len(l.queue) == 0 {
		return l.scan()
	}
	first := l.queue[0]
	l.queue = l.queue[1:]
	return first, true
}

func (l *lines) scan() (line, bool) {
	for l.err == nil {
		text, more := l.scanner.Next()
		if !more {
			break
		}
		if !blank(text) {
			return line{l.scanner.Number, text}, true
		}
	}
	place := textio.Place{File: l.file, Line: l.scanner.Number + 1}
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		l.err = place.Errorf("past the line limit of 1 MiB; write one row to a line")
	case err != nil:
		l.err = place.Errorf("%w", err)
	}
	return line{}, false
}

func blank(text string) bool {
	for i := range len(text) {
		if text[i] > ';' || text[i]-'0' <= 9 || strings.IndexByte(" \t,;\"\x00\x1a", text[i]) < 0 {
			return false
		}
	}
	return true
}
