package poslog

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/rowspool"
)

// runRows is how many rows are sorted in memory at once. They take about 38 MB.
const runRows = 1 << 19

// externalSorter stores all rows of a log, and then gives them back in tick order. If
// they are not already in order, it uses an external merge sort.
type externalSorter struct {
	state    *logState
	rows     rowspool.Spool
	stamps   rowspool.Spool // one row for each change of time, which is all that a timestamp.Clock needs
	files    []storedFile
	lastFile int32
	rowsByID []int64
}

// storedFile is where the rows of one file are.
type storedFile struct {
	rows, stamps rowspool.Segment
	first, last  int64 // the when of its first row and of its last row
}

func (s *externalSorter) add(r *row) error {
	if r.Kind.IsEntity() {
		for int(r.ID) >= len(s.rowsByID) {
			s.rowsByID = append(s.rowsByID, 0)
		}
		s.rowsByID[r.ID]++
	}
	startsFile := len(s.files) == 0 || r.File != s.lastFile
	if startsFile {
		s.endFile()
		s.lastFile = r.File
		s.files = append(s.files, storedFile{rows: rowspool.Segment{From: s.rows.StartSegment()}, stamps: rowspool.Segment{From: s.stamps.StartSegment()}, first: r.When})
	}
	if startsFile || r.When != s.rows.LastWhen() {
		if err := s.stamps.Write(&row{When: r.When, Kind: rowkind.TickOnly}); err != nil {
			return err
		}
	}
	return s.rows.Write(r)
}

// endFile makes the segments of the last file reach its latest row.
func (s *externalSorter) endFile() {
	if n := len(s.files); n > 0 {
		f := &s.files[n-1]
		f.rows.To, f.stamps.To, f.last = s.rows.End(), s.stamps.End(), s.rows.LastWhen()
	}
}

func (s *externalSorter) discard() {
	s.rows.Discard()
	s.stamps.Discard()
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
	if err := errors.Join(s.rows.Flush(), s.stamps.Flush()); err != nil {
		return nil, err
	}
	var stampsErr error
	stamps := func(files []storedFile) iter.Seq[int64] {
		return func(yield func(int64) bool) {
			for _, f := range files {
				c := s.stamps.Read(f.stamps)
				for c.Next() {
					if !yield(c.When) {
						return
					}
				}
				stampsErr = cmp.Or(stampsErr, c.Err)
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
			if err := progress(float64(done) / float64(s.rows.Len())); err != nil {
				return err
			}
		}
		key := r.When
		r.When = o.tick(key)
		err := b.add(r)
		r.When = key // a rowspool.Cursor needs it to decode the next row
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
		c, stamp, key := s.rows.Read(f.rows), f.first, o.key(f.first)
		for c.Next() {
			if r = c.Row; r.When != stamp {
				stamp, key = r.When, o.key(r.When)
			}
			r.When = key
			if err := add(&r); err != nil {
				return err
			}
		}
		if c.Err != nil {
			return c.Err
		}
	}
	return nil
}

// mergeSort sorts runs of rows in memory, writes the runs to disk, and merges them. The
// sort is stable, because the later of two positions on one tick wins.
func (s *externalSorter) mergeSort(o ordering, add func(*row) error) error {
	var (
		runs    rowspool.Spool
		cursors []*rowspool.Cursor
		run     []row
	)
	defer runs.Discard()
	spill := func() (err error) {
		slices.SortFunc(run, func(a, b row) int { return cmp.Or(cmp.Compare(a.When, b.When), cmp.Compare(a.Order, b.Order)) })
		from := runs.StartSegment()
		for i := range run {
			err = cmp.Or(err, runs.Write(&run[i]))
		}
		err, run = cmp.Or(err, runs.Flush()), run[:0]
		if c := runs.Read(rowspool.Segment{From: from, To: runs.End()}); c.Next() {
			cursors = append(cursors, c)
		}
		return err
	}
	err := s.scan(o, func(r *row) error {
		r.Order = int32(len(run))
		if run = append(run, *r); len(run) == runRows {
			return spill()
		}
		return nil
	})
	if err := cmp.Or(err, spill()); err != nil {
		return err
	}

	for len(cursors) > 0 {
		key := slices.MinFunc(cursors, func(a, b *rowspool.Cursor) int { return cmp.Compare(a.When, b.When) }).When
		for _, c := range cursors {
			for more := true; more && c.When == key; more = c.Next() {
				if err := add(&c.Row); err != nil {
					return err
				}
			}
			if c.Err != nil {
				return c.Err
			}
		}
		cursors = slices.DeleteFunc(cursors, func(c *rowspool.Cursor) bool { return c.Ended })
	}
	return nil
}
