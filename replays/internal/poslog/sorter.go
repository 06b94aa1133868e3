package poslog

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
)

// runRows is how many rows are sorted in memory at once. They take about 38 MB.
const runRows = 1 << 19

// externalSorter stores all rows of a log, and then gives them back in tick order. If
// they are not already in order, it uses an external merge sort.
type externalSorter struct {
	state    *logState
	rows     rowSpool
	stamps   rowSpool // one row for each change of time, which is all that a timestamp.Clock needs
	files    []storedFile
	lastFile int32
	rowsByID []int64
}

// storedFile is where the rows of one file are.
type storedFile struct {
	rows, stamps segment
	first, last  int64 // the when of its first row and of its last row
}

func (s *externalSorter) add(r *row) error {
	if r.kind.IsEntity() {
		for int(r.id) >= len(s.rowsByID) {
			s.rowsByID = append(s.rowsByID, 0)
		}
		s.rowsByID[r.id]++
	}
	startsFile := len(s.files) == 0 || r.file != s.lastFile
	if startsFile {
		s.endFile()
		s.lastFile = r.file
		s.files = append(s.files, storedFile{rows: segment{from: s.rows.startSegment()}, stamps: segment{from: s.stamps.startSegment()}, first: r.when})
	}
	if startsFile || r.when != s.rows.when {
		if err := s.stamps.write(&row{when: r.when, kind: rowkind.TickOnly}); err != nil {
			return err
		}
	}
	return s.rows.write(r)
}

// endFile makes the segments of the last file reach its latest row.
func (s *externalSorter) endFile() {
	if n := len(s.files); n > 0 {
		f := &s.files[n-1]
		f.rows.to, f.stamps.to, f.last = s.rows.end(), s.stamps.end(), s.rows.when
	}
}

func (s *externalSorter) discard() {
	s.rows.spool.Discard()
	s.stamps.spool.Discard()
}

// ordering says how the rows are sorted. A row's when becomes a key, and a key becomes a tick.
type ordering struct {
	files     []storedFile
	key, tick func(int64) int64
	note      string // from the timestamp.Clock
}

// chooseOrdering keeps the rows of one tick in the order of their file. The rows of several
// files are sorted by their exact times instead. If those are equal, the file that starts
// earlier comes first, so that the pieces of a rotated log are in order whatever their names.
func (s *externalSorter) chooseOrdering(stamps func([]storedFile) iter.Seq[int64]) (ordering, error) {
	same := func(n int64) int64 { return n }
	o := ordering{files: slices.Clone(s.files), key: same, tick: same}
	if s.state.usesTimes {
		timeline, err := s.state.clock.Resolve(stamps(s.files), s.state.settings.Engine.Rate)
		if err != nil {
			return o, err
		}
		s.state.anchors = []document.Anchor{{Time: timeline.Start}}
		if o.key, o.tick, o.note = timeline.Micros, timeline.Tick, timeline.Note; len(s.files) == 1 {
			o.key, o.tick = func(stamp int64) int64 { return timeline.Tick(timeline.Micros(stamp)) }, same
		}
	}
	slices.SortStableFunc(o.files, func(a, b storedFile) int {
		return cmp.Or(cmp.Compare(o.key(a.first), o.key(b.first)), cmp.Compare(o.key(a.last), o.key(b.last)))
	})
	return o, nil
}

// buildLog makes a Log from the rows that have been added so far.
func (s *externalSorter) buildLog(vanish int, progress func(float64) error) (*Log, error) {
	s.endFile()
	if err := errors.Join(s.rows.flush(), s.stamps.flush()); err != nil {
		return nil, err
	}
	var stampsErr error
	stamps := func(files []storedFile) iter.Seq[int64] {
		return func(yield func(int64) bool) {
			for _, f := range files {
				c := s.stamps.read(f.stamps)
				for c.next() {
					if !yield(c.when) {
						return
					}
				}
				stampsErr = cmp.Or(stampsErr, c.err)
			}
		}
	}
	o, err := s.chooseOrdering(stamps)
	if err != nil {
		return nil, err
	}
	sorted, last := true, int64(math.MinInt64)
	for stamp := range stamps(o.files) {
		key := o.key(stamp)
		sorted, last = sorted && key >= last, key
	}

	b, done := newCommandBuilder(s.state, vanish), 0
	b.rowsLeft = slices.Clone(s.rowsByID)
	add := func(r *row) error {
		if done++; progress != nil && done%(1<<16) == 0 {
			if err := progress(float64(done) / float64(s.rows.count)); err != nil {
				return err
			}
		}
		key := r.when
		r.when = o.tick(key)
		err := b.add(r)
		r.when = key // a rowCursor needs it to decode the next row
		return err
	}
	if sorted {
		err = s.scan(o, add)
	} else {
		err = s.mergeSort(o, add)
	}
	if err := cmp.Or(stampsErr, err, b.closeTick()); err != nil {
		return nil, err
	}
	b.log.summary = b.summary(o.note)
	return b.log, nil
}

// scan passes the rows to add, file by file, with their whens converted to keys.
func (s *externalSorter) scan(o ordering, add func(*row) error) error {
	var r row
	for _, f := range o.files {
		c, stamp, key := s.rows.read(f.rows), f.first, o.key(f.first)
		for c.next() {
			if r = c.row; r.when != stamp {
				stamp, key = r.when, o.key(r.when)
			}
			r.when = key
			if err := add(&r); err != nil {
				return err
			}
		}
		if c.err != nil {
			return c.err
		}
	}
	return nil
}

// mergeSort sorts runs of rows in memory, writes the runs to disk, and merges them. The
// sort is stable, because the later of two positions on one tick wins.
func (s *externalSorter) mergeSort(o ordering, add func(*row) error) error {
	var (
		runs    rowSpool
		cursors []*rowCursor
		run     []row
	)
	defer runs.spool.Discard()
	spill := func() (err error) {
		slices.SortFunc(run, func(a, b row) int { return cmp.Or(cmp.Compare(a.when, b.when), cmp.Compare(a.order, b.order)) })
		from := runs.startSegment()
		for i := range run {
			err = cmp.Or(err, runs.write(&run[i]))
		}
		err, run = cmp.Or(err, runs.flush()), run[:0]
		if c := runs.read(segment{from, runs.end()}); c.next() {
			cursors = append(cursors, c)
		}
		return err
	}
	err := s.scan(o, func(r *row) error {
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
		key := slices.MinFunc(cursors, func(a, b *rowCursor) int { return cmp.Compare(a.when, b.when) }).when
		for _, c := range cursors {
			for more := true; more && c.when == key; more = c.next() {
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
