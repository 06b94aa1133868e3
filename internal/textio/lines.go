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

// MaxLineBytes is the maximum length of a line.
const MaxLineBytes = 1 << 20

// MaxNameBytes is the maximum length of an id, or of a name such as a team's.
const MaxNameBytes = 1 << 10

// ErrLongName is the error for a name that is longer than MaxNameBytes.
var ErrLongName = errors.New("past the name limit of 1,024 bytes")

// Lines reads and counts lines that end in LF, CRLF or a lone CR. It reads a block
// of many lines at a time, so it allocates once for each block, not for each line.
type Lines struct {
	Number    int // the number of the last line that was read
	Converted int // the number of the first line that was not UTF-8, or 0
	// OnLongLine, if set, receives the number of each line that is longer than MaxLineBytes.
	// Such a line is then read as an empty line, and is not an error.
	OnLongLine func(number int)

	inLongLine    bool // the rest of a long line is being dropped
	blocks        *bufio.Scanner
	rest          string // the unread part of the current block
	err           error
	isUTF8, hasCR bool // of the current block
}

// NewLines returns a line reader. A line longer than MaxLineBytes stops it with [bufio.ErrTooLong].
func NewLines(r io.Reader) *Lines {
	l := &Lines{blocks: bufio.NewScanner(r)}
	l.blocks.Buffer(make([]byte, 64<<10), MaxLineBytes+len("\r\n"))
	l.blocks.Split(l.scanBlock)
	return l
}

// Err returns the error that stopped reading. It is nil at the end of the input.
func (l *Lines) Err() error { return cmp.Or(l.err, l.blocks.Err()) }

// Next returns the next line. The line shares memory with its whole block, so clone
// any part that you keep.
func (l *Lines) Next() (line string, ok bool) {
	if l.rest == "" {
		if l.err != nil || !l.blocks.Scan() {
			return "", false
		}
		l.rest = l.blocks.Text()
		l.isUTF8, l.hasCR = utf8.ValidString(l.rest), strings.IndexByte(l.rest, '\r') >= 0
	}
	end := strings.IndexByte(l.rest, '\n')
	if end < 0 {
		end = len(l.rest)
	}
	line, next := l.rest[:end], min(end+1, len(l.rest))
	if l.hasCR {
		if cr := strings.IndexByte(line, '\r'); cr >= 0 {
			if line = line[:cr]; cr < end-1 {
				next = cr + 1
			}
		}
	}
	if len(line) > MaxLineBytes && l.OnLongLine != nil {
		l.OnLongLine(l.Number + 1)
		line = ""
	} else if len(line) > MaxLineBytes { // the buffer has room for CRLF, so a line that ends in LF can be one byte too long
		l.rest, l.err = "", bufio.ErrTooLong
		return "", false
	}
	if l.rest, l.Number = l.rest[next:], l.Number+1; !l.isUTF8 {
		var converted bool
		if line, converted = UTF8([]byte(line)); converted && l.Converted == 0 {
			l.Converted = l.Number
		}
	}
	// Concatenated files have a byte order mark at the start of each part.
	return strings.TrimPrefix(line, "\ufeff"), true
}

// scanBlock is scanCompleteLines, but it drops a long line if OnLongLine is set.
func (l *Lines) scanBlock(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if l.inLongLine {
		end := bytes.IndexAny(data, "\r\n")
		if end < 0 {
			return len(data), nil, nil
		}
		l.inLongLine = false
		advance, token = scanCompleteLines(data[end:], atEOF)
		return end + advance, token, nil
	}
	advance, token = scanCompleteLines(data, atEOF)
	if advance == 0 && len(data) > MaxLineBytes+1 && l.OnLongLine != nil {
		l.inLongLine = true
		l.OnLongLine(l.Number + 1)
		return len(data) - 1, nil, nil // the last byte may be a CR
	}
	return advance, token, nil
}

func scanCompleteLines(data []byte, atEOF bool) (advance int, token []byte) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if end == 0 && len(data) > 0 {
		end = bytes.LastIndexByte(data[:len(data)-1], '\r') + 1 // a CR at the very end may be half of a CRLF
	}
	if atEOF && end == 0 {
		end = len(data)
	}
	if end == 0 {
		return 0, nil
	}
	return end, data[:end]
}
