package role

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
)

// mapByContent maps a table that has no header and exactly four columns. The last two are
// the ground position. The first two are a tick and an id, in the order that gives the
// entities shorter tracks.
func (m Mapping) mapByContent(columns []*column, o Options) error {
	if m.checkComplete(columns, o) == nil {
		return nil
	}
	ambiguous := fmt.Errorf("there is no header, and the %d columns could be read in more than one way; "+
		"say which is which, as in --columns tick=1,id=2,x=3,y=4", len(columns))
	if len(columns) != 4 || slices.ContainsFunc(columns, func(c *column) bool { return Of(c) != None }) {
		return ambiguous
	}

	when, id, x, y := columns[0], columns[1], columns[2], columns[3]
	const margin = 2 // one order must be at least this many times better
	switch tickFirst, idFirst := meanStep(when, id, x, y), meanStep(id, when, x, y); {
	case tickFirst*margin < idFirst:
	case idFirst*margin < tickFirst:
		when, id = id, when
	default:
		return ambiguous
	}

	if when.Any(func(v string) bool { _, ok := (number.Format{}).ParseInt(v); return !ok }) {
		m.Assign(Time, when)
	} else {
		m.Assign(Tick, when)
	}
	m.Assign(ID, id)
	m.Assign(X, x)
	m.Assign(North(o.Up), y)
	return nil
}

// meanStep returns the mean distance that an id moves between two of its rows. The result
// is infinite if the columns cannot have these roles.
func meanStep(when, id, x, y *column) float64 {
	type sample struct {
		id   string
		when int64
		x, y float64
	}
	n := DetectNumbers(x, y)
	if id.Any(func(v string) bool { f, ok := n.Parse(v); return ok && f != math.Trunc(f) }) {
		return math.Inf(1)
	}
	var samples []sample
	c := new(timestamp.Clock).NewParser(n, "", "")
	for i := range id.Sample {
		t, isTime := c.Parse(when.Sample[i])
		vx, isX := n.Parse(x.Sample[i])
		vy, isY := n.Parse(y.Sample[i])
		if isTime && isX && isY {
			samples = append(samples, sample{id.Sample[i], t, vx, vy})
		}
	}
	if len(samples) <= len(id.Sample)/2 {
		return math.Inf(1)
	}

	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.when, b.when)) })
	sum, steps := 0.0, 0.0
	for i, v := range samples[1:] {
		if before := samples[i]; before.id == v.id {
			sum, steps = sum+math.Abs(v.x-before.x)+math.Abs(v.y-before.y), steps+1
		}
	}
	if steps == 0 {
		return math.MaxFloat32 // no id repeats; that is possible, but an order that gives tracks is better
	}
	return sum / steps
}
