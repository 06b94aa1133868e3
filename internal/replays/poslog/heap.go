package poslog

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"

	"aoiviz/internal/replays/internal/spool"
	"aoiviz/internal/replays/internal/varint"
)

// runRows is how many rows are sorted in memory at once: about 25 MB.
const runRows = 1 << 19

// heap is a whole file's rows, as they came. It hands them on in order of time,
// by a merge sort on disk if they are not in order already.
type heap struct {
	rows   *rows
	all    tape
	stamps tape // only a row for each change of time, since that is all that a clock needs
	counts []int64
}

func (h *heap) add(r *row) error {
	if r.event.ofEntity() {
		for int(r.id) >= len(h.counts) {
			h.counts = append(h.counts, 0)
		}
		h.counts[r.id]++
	}
	if h.all.count == 0 || r.when != h.all.when {
		if err := h.stamps.write(&row{when: r.when, event: eventNone}); err != nil {
			return err
		}
	}
	return h.all.write(r)
}

func (h *heap) discard() {
	h.all.spool.Discard()
	h.stamps.spool.Discard()
}

// replay makes a Log of the rows so far.
func (h *heap) replay(vanish int, progress func(float64) error) (*Log, error) {
	if err := errors.Join(h.all.flush(), h.stamps.flush()); err != nil {
		return nil, err
	}
	var failure error
	stamps := func(yield func(int64) bool) {
		c := h.stamps.whole()
		for c.next() && yield(c.when) {
			continue
		}
		failure = cmp.Or(failure, c.err)
	}
	tickOf, err := h.rows.settle(stamps)
	if err != nil {
		return nil, err
	}
	sorted, last := true, int64(-maxTick)
	for stamp := range stamps {
		tick := tickOf(stamp)
		sorted, last = sorted && tick >= last, tick
	}

	l, done := newLifetimes(h.rows, vanish), 0
	l.remaining = slices.Clone(h.counts)
	take := func(r *row) error {
		if done++; progress != nil && done%(1<<16) == 0 {
			if err := progress(float64(done) / float64(h.all.count)); err != nil {
				return err
			}
		}
		return l.take(r)
	}
	if sorted {
		err = h.inOrder(tickOf, take)
	} else {
		err = h.sort(tickOf, take)
	}
	if err := cmp.Or(failure, err, l.close()); err != nil {
		return nil, err
	}
	l.log.about = h.rows.summary()
	return l.log, nil
}

func (h *heap) inOrder(tickOf func(int64) int64, take func(*row) error) error {
	var r row
	c, stamp, tick := h.all.whole(), int64(0), tickOf(0)
	for c.next() {
		if r = c.row; r.when != stamp {
			stamp, tick = r.when, tickOf(r.when)
		}
		r.when = tick
		if err := take(&r); err != nil {
			return err
		}
	}
	return c.err
}

// sort keeps the file's order within a tick, since the later of two positions counts.
func (h *heap) sort(tickOf func(int64) int64, take func(*row) error) error {
	var (
		runs    tape
		cursors []*cursor
		run     []row
	)
	defer runs.spool.Discard()
	spill := func() (err error) {
		slices.SortFunc(run, func(a, b row) int { return cmp.Or(cmp.Compare(a.when, b.when), cmp.Compare(a.order, b.order)) })
		from := runs.spool.Len()
		runs.when = 0
		for i := range run {
			err = cmp.Or(err, runs.write(&run[i]))
		}
		err, run = cmp.Or(err, runs.flush()), run[:0]
		if c := runs.part(from); c.next() {
			cursors = append(cursors, c)
		}
		return err
	}
	err := h.inOrder(tickOf, func(r *row) error {
		r.order = int32(len(run))
		if run = append(run, *r); len(run) == runRows {
			return spill()
		}
		return nil
	})
	if err := cmp.Or(err, spill()); err != nil {
		return err
	}

	for len(cursors) > 0 {
		tick := slices.MinFunc(cursors, func(a, b *cursor) int { return cmp.Compare(a.when, b.when) }).when
		for _, c := range cursors {
			for more := true; more && c.when == tick; more = c.next() {
				if err := take(&c.row); err != nil {
					return err
				}
			}
			if c.err != nil {
				return c.err
			}
		}
		cursors = slices.DeleteFunc(cursors, func(c *cursor) bool { return c.ended })
	}
	return nil
}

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
		c.line, c.layer = both>>2, Layer(both&3)
	}
	if c.placed {
		c.pos = readPoint(r)
	}
	return true
}
