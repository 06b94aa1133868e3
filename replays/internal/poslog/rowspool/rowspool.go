// Package rowspool stores the parsed rows of a log compactly, in memory or on disk, and reads them back in order.
package rowspool

import (
	"bufio"
	"errors"
	"io"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/spool"
	"aoiviz/replays/internal/varint"
)

// Row is a parsed record.
type Row struct {
	When   int64 // a tick; in a log with times, a timestamp.Clock's stamp until it is converted
	Line   int
	File   int32 // an index into the log's files
	Pos    geom.Point
	ID     int32 // an index into the log's ids; for an Enter or a Leave, the subject
	Detail int32 // an index into the log's traits; for an Enter or a Leave, the observer's id
	Order  int32 // keeps the sort stable
	Kind   rowkind.Kind
	Layer  document.Layer
	HasPos bool

	Payload string // the packed values of the kept columns; for a sees row, the packed ids
}

// Spool stores rows as varints, and spills them to disk when there are many.
type Spool struct {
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

// Write appends a row.
func (s *Spool) Write(r *Row) error {
	b, kind := &s.buffer, int(r.Kind)
	if r.HasPos {
		kind |= hasPosBit
	}
	if r.Payload != "" {
		kind |= hasPayloadBit
	}
	if r.File != 0 {
		kind |= hasFileBit
	}
	b.Uint(kind)
	b.Int(r.When - s.when)
	if b.Int(int64(r.Line - s.line)); r.File != 0 {
		b.Uint(int(r.File))
	}
	if r.Kind != rowkind.TickOnly {
		b.Uint(int(r.ID))
		b.Uint(int(r.Detail))
	}
	if r.Kind.HasLayer() {
		b.Uint(int(r.Layer))
	}
	if r.HasPos {
		WritePoint(b, r.Pos)
	}
	if r.Payload != "" {
		AppendText(b, r.Payload)
	}
	if s.when, s.line, s.count = r.When, r.Line, s.count+1; len(*b) < 64<<10 {
		return nil
	}
	return s.Flush()
}

// Flush makes the rows that have been written readable.
func (s *Spool) Flush() error {
	_, err := s.spool.Write(s.buffer)
	s.buffer = s.buffer[:0]
	return err
}

// Segment is a range of bytes in a Spool that can be read by itself.
type Segment struct{ From, To int64 }

// StartSegment returns the offset of the next row, which will not depend on earlier rows.
func (s *Spool) StartSegment() int64 {
	s.when, s.line = 0, 0
	return s.End()
}

// End returns the offset after the last row.
func (s *Spool) End() int64 { return s.spool.Len() + int64(len(s.buffer)) }

// Len returns how many rows have been written.
func (s *Spool) Len() int { return s.count }

// LastWhen returns the When of the last row of the current Segment.
func (s *Spool) LastWhen() int64 { return s.when }

// Discard frees the memory and the disk space of the rows.
func (s *Spool) Discard() { s.spool.Discard() }

// Read returns a cursor over a segment. The rows must have been flushed.
func (s *Spool) Read(part Segment) *Cursor {
	return &Cursor{source: bufio.NewReaderSize(io.NewSectionReader(&s.spool, part.From, part.To-part.From), 32<<10)}
}

// Cursor reads the rows of a Spool in order.
type Cursor struct {
	Row
	source *bufio.Reader
	window varint.Reader // the part of the peeked bytes that is not decoded yet
	peeked int           // how many bytes were peeked from source
	Ended  bool
	Err    error
}

// Next decodes the next row into c.Row. It reports false at the end, or if c.Err is set.
func (c *Cursor) Next() bool {
	const maxRowBytes = 64
	r := &c.window
	if len(r.Rest) < maxRowBytes {
		c.consumeWindow()
		var err error
		if r.Rest, err = c.source.Peek(c.source.Size()); err != nil && !errors.Is(err, io.EOF) {
			c.Err, r.Rest = err, nil
		}
		if c.peeked = len(r.Rest); c.peeked == 0 {
			c.Ended = true
			return false
		}
	}
	kind := r.Uint()
	c.Row = Row{Kind: rowkind.Kind(kind & kindMask), HasPos: kind&hasPosBit != 0, When: c.When + r.Int(), Line: c.Line + int(r.Int())}
	if kind&hasFileBit != 0 {
		c.File = int32(r.Uint())
	}
	if c.Kind != rowkind.TickOnly {
		c.ID, c.Detail = int32(r.Uint()), int32(r.Uint())
	}
	if c.Kind.HasLayer() {
		c.Layer = document.Layer(r.Uint())
	}
	if c.HasPos {
		c.Pos = ReadPoint(r)
	}
	if kind&hasPayloadBit != 0 {
		c.Payload = c.readString(r.Uint())
	}
	return c.Err == nil
}

// readString reads n bytes, which may reach past the window.
func (c *Cursor) readString(n int) string {
	if rest := c.window.Rest; n <= len(rest) {
		c.window.Rest = rest[n:]
		return string(rest[:n])
	}
	c.consumeWindow()
	text := make([]byte, n)
	_, c.Err = io.ReadFull(c.source, text)
	return string(text)
}

// consumeWindow moves source past the decoded bytes, and empties the window.
func (c *Cursor) consumeWindow() {
	_, _ = c.source.Discard(c.peeked - len(c.window.Rest)) // cannot fail, because the bytes were peeked
	c.peeked, c.window.Rest = 0, nil
}
