package input

import (
	"bufio"
	"bytes"
	"io"
)

// MaxLineBytes is the longest that a line may be.
const MaxLineBytes = 1 << 20

// Lines scans and counts lines, however they end.
type Lines struct {
	*bufio.Scanner
	Number int // of the last that was scanned
}

// NewLines returns Lines that fail with [bufio.ErrTooLong] past MaxLineBytes.
func NewLines(r io.Reader) *Lines {
	l := &Lines{Scanner: bufio.NewScanner(r)}
	l.Buffer(make([]byte, 64<<10), MaxLineBytes+len("\r\n"))
	l.Split(splitLines)
	return l
}

// Scan moves on to the next line.
func (l *Lines) Scan() bool {
	more := l.Scanner.Scan()
	if more {
		l.Number++
	}
	return more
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
