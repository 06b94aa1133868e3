package poslog

import (
	"bufio"
	"errors"
	"io"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/spool"
	"aoiviz/replays/internal/varint"
)

// rowSpool stores rows as varints, and spills them to disk when there are many.
type rowSpool struct {
	spool  spool.Spool
	buffer varint.Buffer
	// Of the last row. Each row stores only the differences.
	when int64
	line int

	count int
}

// A stored row starts with its kind and these flags.
const (
	kindMask      = 1<<4 - 1
	hasPosBit     = 1 << 4
	hasPayloadBit = 1 << 5
	hasFileBit    = 1 << 6
)

func (s *rowSpool) write(r *row) error {
	b, kind := &s.buffer, int(r.kind)
	if r.hasPos {
		kind |= hasPosBit
	}
	if r.payload != "" {
		kind |= hasPayloadBit
	}
	if r.file != 0 {
		kind |= hasFileBit
	}
	b.Uint(kind)
	b.Int(r.when - s.when)
	if b.Int(int64(r.line - s.line)); r.file != 0 {
		b.Uint(int(r.file))
	}
	if r.kind != rowkind.TickOnly {
		b.Uint(int(r.id))
		b.Uint(int(r.detail))
	}
	if r.kind.HasLayer() {
		b.Uint(int(r.layer))
	}
	if r.hasPos {
		writePoint(b, r.pos)
	}
	if r.payload != "" {
		appendText(b, r.payload)
	}
	if s.when, s.line, s.count = r.when, r.line, s.count+1; len(*b) < 64<<10 {
		return nil
	}
	return s.flush()
}

func (s *rowSpool) flush() error {
	_, err := s.spool.Write(s.buffer)
	s.buffer = s.buffer[:0]
	return err
}

// segment is a range of bytes in a rowSpool that can be read by itself.
type segment struct{ from, to int64 }

// startSegment returns the offset of the next row, which will not depend on earlier rows.
func (s *rowSpool) startSegment() int64 {
	s.when, s.line = 0, 0
	return s.end()
}

func (s *rowSpool) end() int64 { return s.spool.Len() + int64(len(s.buffer)) }

// read returns a cursor over a segment. The rows must have been flushed.
func (s *rowSpool) read(part segment) *rowCursor {
	return &rowCursor{source: bufio.NewReaderSize(io.NewSectionReader(&s.spool, part.from, part.to-part.from), 32<<10)}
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
	c.row = row{kind: rowkind.Kind(kind & kindMask), hasPos: kind&hasPosBit != 0, when: c.when + r.Int(), line: c.line + int(r.Int())}
	if kind&hasFileBit != 0 {
		c.file = int32(r.Uint())
	}
	if c.kind != rowkind.TickOnly {
		c.id, c.detail = int32(r.Uint()), int32(r.Uint())
	}
	if c.kind.HasLayer() {
		c.layer = document.Layer(r.Uint())
	}
	if c.hasPos {
		c.pos = readPoint(r)
	}
	if kind&hasPayloadBit != 0 {
		c.payload = c.readString(r.Uint())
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
