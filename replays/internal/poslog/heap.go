package poslog

import (
	"cmp"
	"errors"
	"slices"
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
