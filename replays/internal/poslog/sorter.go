package poslog

import (
	"cmp"
	"errors"
	"slices"

	"aoiviz/replays/internal/poslog/timestamp"
)

// runRows is how many rows are sorted in memory at once. They take about 25 MB.
const runRows = 1 << 19

// externalSorter stores all rows of a file, and then gives them back in tick order. If
// they are not already in order, it uses an external merge sort.
type externalSorter struct {
	parser   *rowParser
	rows     rowSpool
	stamps   rowSpool // one row for each change of time, which is all that a timestamp.Clock needs
	rowsByID []int64
}

func (s *externalSorter) add(r *row) error {
	if r.kind.isEntity() {
		for int(r.id) >= len(s.rowsByID) {
			s.rowsByID = append(s.rowsByID, 0)
		}
		s.rowsByID[r.id]++
	}
	if s.rows.count == 0 || r.when != s.rows.when {
		if err := s.stamps.write(&row{when: r.when, kind: kindTickOnly}); err != nil {
			return err
		}
	}
	return s.rows.write(r)
}

func (s *externalSorter) discard() {
	s.rows.spool.Discard()
	s.stamps.spool.Discard()
}

// buildLog makes a Log from the rows that have been added so far.
func (s *externalSorter) buildLog(vanish int, progress func(float64) error) (*Log, error) {
	if err := errors.Join(s.rows.flush(), s.stamps.flush()); err != nil {
		return nil, err
	}
	var stampsErr error
	stamps := func(yield func(int64) bool) {
		c := s.stamps.readAll()
		for c.next() && yield(c.when) {
			continue
		}
		stampsErr = cmp.Or(stampsErr, c.err)
	}
	tickOf, err := s.parser.resolveTicks(stamps)
	if err != nil {
		return nil, err
	}
	sorted, last := true, int64(-timestamp.MaxTick)
	for stamp := range stamps {
		tick := tickOf(stamp)
		sorted, last = sorted && tick >= last, tick
	}

	b, done := newCommandBuilder(s.parser, vanish), 0
	b.rowsLeft = slices.Clone(s.rowsByID)
	add := func(r *row) error {
		if done++; progress != nil && done%(1<<16) == 0 {
			if err := progress(float64(done) / float64(s.rows.count)); err != nil {
				return err
			}
		}
		return b.add(r)
	}
	if sorted {
		err = s.scan(tickOf, add)
	} else {
		err = s.mergeSort(tickOf, add)
	}
	if err := cmp.Or(stampsErr, err, b.closeTick()); err != nil {
		return nil, err
	}
	b.log.summary = s.parser.summary()
	return b.log, nil
}

// scan passes the rows to add in the file's order, with their times converted to ticks.
func (s *externalSorter) scan(tickOf func(int64) int64, add func(*row) error) error {
	var r row
	c, stamp, tick := s.rows.readAll(), int64(0), tickOf(0)
	for c.next() {
		if r = c.row; r.when != stamp {
			stamp, tick = r.when, tickOf(r.when)
		}
		r.when = tick
		if err := add(&r); err != nil {
			return err
		}
	}
	return c.err
}

// mergeSort sorts runs of rows in memory, writes the runs to disk, and merges them. The
// sort is stable, because the later of two positions on one tick wins.
func (s *externalSorter) mergeSort(tickOf func(int64) int64, add func(*row) error) error {
	var (
		runs    rowSpool
		cursors []*rowCursor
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
		if c := runs.readFrom(from); c.next() {
			cursors = append(cursors, c)
		}
		return err
	}
	err := s.scan(tickOf, func(r *row) error {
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
		tick := slices.MinFunc(cursors, func(a, b *rowCursor) int { return cmp.Compare(a.when, b.when) }).when
		for _, c := range cursors {
			for more := true; more && c.when == tick; more = c.next() {
				if err := add(&c.row); err != nil {
					return err
				}
			}
			if c.err != nil {
				return c.err
			}
		}
		cursors = slices.DeleteFunc(cursors, func(c *rowCursor) bool { return c.ended })
	}
	return nil
}
