package poslog

import (
	"bufio"
	"errors"
	"io"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/spool"
	"aoiviz/replays/internal/varint"
)

// rowSpool stores rows as varints, and spills them to disk when there are many.
type rowSpool struct {
	spool  spool.Spool
	buffer varint.Buffer
	when   int64 // of the last row; each row stores only the difference
	count  int
}

// A stored row starts with its kind and these flags.
const (
	kindMask      = 1<<4 - 1
	hasPosBit     = 1 << 4
	hasColumnsBit = 1 << 5
)

func (s *rowSpool) write(r *row) error {
	b, kind := &s.buffer, int(r.kind)
	if r.hasPos {
		kind |= hasPosBit
	}
	if r.columns != "" {
		kind |= hasColumnsBit
	}
	b.Uint(kind)
	b.Int(r.when - s.when)
	if r.kind != kindTickOnly {
		b.Uint(int(r.id))
		b.Uint(int(r.detail))
	}
	if r.kind.isServerEvent() {
		b.Uint(r.line<<2 | int(r.layer))
	}
	if r.hasPos {
		writePoint(b, r.pos)
	}
	if r.columns != "" {
		appendText(b, r.columns)
	}
	if s.when, s.count = r.when, s.count+1; len(*b) < 64<<10 {
		return nil
	}
	return s.flush()
}

func (s *rowSpool) flush() error {
	_, err := s.spool.Write(s.buffer)
	s.buffer = s.buffer[:0]
	return err
}

func (s *rowSpool) readAll() *rowCursor { return s.readFrom(0) }

// readFrom returns a cursor over the rows from a byte offset to the current end.
func (s *rowSpool) readFrom(from int64) *rowCursor {
	return &rowCursor{source: bufio.NewReaderSize(io.NewSectionReader(&s.spool, from, s.spool.Len()-from), 32<<10)}
}

// rowCursor reads the rows of a rowSpool in order.
type rowCursor struct {
	row
	source *bufio.Reader
	window varint.Reader // the part of the peeked bytes that is not decoded yet
	peeked int           // how many bytes were peeked from source
	ended  bool
	err    error
}

// next decodes the next row into c.row. It reports false at the end, or if c.err is set.
func (c *rowCursor) next() bool {
	const maxRowBytes = 64
	r := &c.window
	if len(r.Rest) < maxRowBytes {
		c.consumeWindow()
		var err error
		if r.Rest, err = c.source.Peek(c.source.Size()); err != nil && !errors.Is(err, io.EOF) {
			c.err, r.Rest = err, nil
		}
		if c.peeked = len(r.Rest); c.peeked == 0 {
			c.ended = true
			return false
		}
	}
	kind := r.Uint()
	c.row = row{kind: rowKind(kind & kindMask), hasPos: kind&hasPosBit != 0, when: c.when + r.Int()}
	if c.kind != kindTickOnly {
		c.id, c.detail = int32(r.Uint()), int32(r.Uint())
	}
	if c.kind.isServerEvent() {
		lineAndLayer := r.Uint()
		c.line, c.layer = lineAndLayer>>2, document.Layer(lineAndLayer&3)
	}
	if c.hasPos {
		c.pos = readPoint(r)
	}
	if kind&hasColumnsBit != 0 {
		c.columns = c.readString(r.Uint())
	}
	return c.err == nil
}

// readString reads n bytes, which may reach past the window.
func (c *rowCursor) readString(n int) string {
	if rest := c.window.Rest; n <= len(rest) {
		c.window.Rest = rest[n:]
		return string(rest[:n])
	}
	c.consumeWindow()
	text := make([]byte, n)
	_, c.err = io.ReadFull(c.source, text)
	return string(text)
}

// consumeWindow moves source past the decoded bytes, and empties the window.
func (c *rowCursor) consumeWindow() {
	_, _ = c.source.Discard(c.peeked - len(c.window.Rest)) // cannot fail, because the bytes were peeked
	c.peeked, c.window.Rest = 0, nil
}
