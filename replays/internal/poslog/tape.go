package poslog

import (
	"bufio"
	"errors"
	"io"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/spool"
	"aoiviz/replays/internal/varint"
)

// tape is rows, packed.
type tape struct {
	spool  spool.Spool
	buffer varint.Buffer
	when   int64 // of the last, since each is kept as a difference
	count  int
}

const placedBit = 1 << 4

func (t *tape) write(r *row) error {
	b, kind := &t.buffer, int(r.event)
	if r.placed {
		kind |= placedBit
	}
	b.Uint(kind)
	b.Int(r.when - t.when)
	if r.event != eventNone {
		b.Uint(int(r.id))
		b.Uint(int(r.detail))
	}
	if r.event.reported() {
		b.Uint(r.line<<2 | int(r.layer))
	}
	if r.placed {
		writePoint(b, r.pos)
	}
	if t.when, t.count = r.when, t.count+1; len(*b) < 64<<10 {
		return nil
	}
	return t.flush()
}

func (t *tape) flush() error {
	_, err := t.spool.Write(t.buffer)
	t.buffer = t.buffer[:0]
	return err
}

func (t *tape) whole() *cursor { return t.part(0) }

// part reads from an offset to what is now the end.
func (t *tape) part(from int64) *cursor {
	return &cursor{source: bufio.NewReaderSize(io.NewSectionReader(&t.spool, from, t.spool.Len()-from), 32<<10)}
}

// cursor reads a tape back.
type cursor struct {
	row
	source *bufio.Reader
	window varint.Reader
	peeked int
	ended  bool
	err    error
}

func (c *cursor) next() bool {
	const mostBytes = 64 // of one row
	r := &c.window
	if len(r.Rest) < mostBytes {
		_, _ = c.source.Discard(c.peeked - len(r.Rest)) // they were peeked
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
	c.row = row{event: Event(kind &^ placedBit), placed: kind&placedBit != 0, when: c.when + r.Int()}
	if c.event != eventNone {
		c.id, c.detail = int32(r.Uint()), int32(r.Uint())
	}
	if c.event.reported() {
		both := r.Uint()
		c.line, c.layer = both>>2, document.Layer(both&3)
	}
	if c.placed {
		c.pos = readPoint(r)
	}
	return true
}
