package poslog

import (
	"bufio"
	"bytes"
	"errors"
	"strings"

	"aoiviz/replays/internal/input"
)

const (
	maxLineBytes = 1 << 20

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
	text    *input.Text
	scanner *bufio.Scanner
	queue   []line
	number  int // of the last line scanned
	err     error

	start     int // the line that an error about columns points at
	converted int // the first line that was not UTF-8
}

func newLines(file string, text *input.Text) *lines {
	l := &lines{file: file, text: text, scanner: bufio.NewScanner(text), start: 1}
	l.scanner.Buffer(make([]byte, 64<<10), maxLineBytes+len("\r\n"))
	l.scanner.Split(splitLines)
	return l
}

// ahead returns up to n lines without consuming them.
func (l *lines) ahead(n int) []line {
	for size := 0; len(l.queue) < n && size < sampleBytes; {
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
	for l.err == nil && l.scanner.Scan() {
		l.number++
		text, converted := input.UTF8(l.scanner.Bytes())
		if converted && l.converted == 0 {
			l.converted = l.number
		}
		// Files that were joined end to end have a byte order mark at each seam.
		if text = strings.TrimPrefix(text, "\ufeff"); strings.Trim(text, " \t,;\"\x00\x1a") != "" {
			return line{l.number, text}, true
		}
	}
	place := input.Place{File: l.file, Line: l.number + 1}
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		l.err = place.Errorf("past the line limit of 1 MiB; write one row to a line")
	case err != nil:
		l.err = place.Errorf("%w", err)
	}
	return line{}, false
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	switch cr := bytes.IndexByte(data[:end], '\r'); {
	case cr >= 0 && cr < end-1:
		return cr + 1, data[:cr], nil
	case end < len(data):
		return end + 1, bytes.TrimSuffix(data[:end], []byte("\r")), nil
	case atEOF && end > 0:
		return end, bytes.TrimSuffix(data, []byte("\r")), nil
	}
	return 0, nil, nil
}
