package poslog

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aoiviz/internal/settings"
)

// byContent maps a table with no header, where its content leaves one reading:
// four columns, of which the last two are the ground, and the first two a tick
// and an id in whichever order makes the shorter tracks.
func (m *mapping) byContent(columns []*column, up settings.Axis) error {
	if m.complete(columns, up) == nil {
		return nil
	}
	unclear := fmt.Errorf("there is no header, and the %d columns could be read in more than one way; "+
		"say which is which, as in --columns tick=1,id=2,x=3,y=4", len(columns))
	if len(columns) != 4 || slices.ContainsFunc(columns, func(c *column) bool { return c.role != noRole }) {
		return unclear
	}

	when, id, x, y := columns[0], columns[1], columns[2], columns[3]
	const clearly = 2
	switch usual, swapped := stride(when, id, x, y), stride(id, when, x, y); {
	case usual*clearly < swapped:
	case swapped*clearly < usual:
		when, id = id, when
	default:
		return unclear
	}

	if when.holds(func(v string) bool { _, ok := (numbers{}).whole(v); return !ok }) {
		m.assign(roleTime, when)
	} else {
		m.assign(roleTick, when)
	}
	m.assign(roleID, id)
	m.assign(roleX, x)
	m.assign(north(up), y)
	return nil
}

// stride returns how far an id moves from one row to its next, on average. It
// is infinite if the columns cannot have these roles.
func stride(when, id, x, y *column) float64 {
	type visit struct {
		id   string
		when int64
		x, y float64
	}
	n := sniffNumbers(x, y)
	if id.holds(func(v string) bool { f, ok := n.parse(v); return ok && f != math.Trunc(f) }) {
		return math.Inf(1)
	}
	var visits []visit
	c := newClock(n, "")
	for i := range id.sample {
		t, isTime := c.parse(when.sample[i])
		vx, isX := n.parse(x.sample[i])
		vy, isY := n.parse(y.sample[i])
		if isTime && isX && isY {
			visits = append(visits, visit{id.sample[i], t, vx, vy})
		}
	}
	if len(visits) <= len(id.sample)/2 {
		return math.Inf(1)
	}

	slices.SortStableFunc(visits, func(a, b visit) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.when, b.when)) })
	sum, steps := 0.0, 0.0
	for i, v := range visits[1:] {
		if before := visits[i]; before.id == v.id {
			sum, steps = sum+math.Abs(v.x-before.x)+math.Abs(v.y-before.y), steps+1
		}
	}
	if steps == 0 {
		return math.MaxFloat32 // possible, but any tracks are better than none
	}
	return sum / steps
}
