package textio

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// MaxLineBytes is the longest that a line may be.
const MaxLineBytes = 1 << 20

// MaxNameBytes is the longest that an id may be, or a log's name for a team or the like.
const MaxNameBytes = 1 << 10

// ErrLongName says so.
var ErrLongName = errors.New("past the name limit of 1,024 bytes")

// Lines reads and counts lines that end in LF, CRLF or a lone CR. It takes them
// from the source many at a time, and so allocates for few of them.
type Lines struct {
	Number    int // of the last that was read
	Converted int // the first that was not UTF-8, or 0

	blocks     *bufio.Scanner
	rest       string
	err        error
	valid, crs bool // of the block
}

// NewLines returns Lines that fail with [bufio.ErrTooLong] past MaxLineBytes.
func NewLines(r io.Reader) *Lines {
	l := &Lines{blocks: bufio.NewScanner(r)}
	l.blocks.Buffer(make([]byte, 64<<10), MaxLineBytes+len("\r\n"))
	l.blocks.Split(wholeLines)
	return l
}

// Err returns what ended the lines, unless that was the end of the source.
func (l *Lines) Err() error { return cmp.Or(l.err, l.blocks.Err()) }

// Next returns a line. It shares its memory with many others, so clone what is kept.
func (l *Lines) Next() (line string, ok bool) {
	if l.rest == "" {
		if l.err != nil || !l.blocks.Scan() {
			return "", false
		}
		l.rest = l.blocks.Text()
		l.valid, l.crs = utf8.ValidString(l.rest), strings.IndexByte(l.rest, '\r') >= 0
	}
	end := strings.IndexByte(l.rest, '\n')
	if end < 0 {
		end = len(l.rest)
	}
	line, next := l.rest[:end], min(end+1, len(l.rest))
	if l.crs {
		if cr := strings.IndexByte(line, '\r'); cr >= 0 {
			if line = line[:cr]; cr < end-1 {
				next = cr + 1
			}
		}
	}
	if len(line) > MaxLineBytes { // the buffer has room for a CR that this one lacks
		l.rest, l.err = "", bufio.ErrTooLong
		return "", false
	}
	if l.rest, l.Number = l.rest[next:], l.Number+1; !l.valid {
		var converted bool
		if line, converted = UTF8([]byte(line)); converted && l.Converted == 0 {
			l.Converted = l.Number
		}
	}
	// Files that were joined end to end have a byte order mark at each seam.
	return strings.TrimPrefix(line, "\ufeff"), true
}

func wholeLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if end == 0 && len(data) > 0 {
		end = bytes.LastIndexByte(data[:len(data)-1], '\r') + 1 // one at the very end may be half of a CRLF
	}
	if atEOF && end == 0 {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}
