package oracle

import (
	"math"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// place is an entity's true cell and ObservableRange. The arithmetic is the
// definition, in floats, and on purpose not the grid's.
type place struct{ x, y, cells int64 }

func (o *Oracle) locate() {
	o.places = o.places[:0]
	size := float64(o.ranges.CellCm)
	for _, b := range o.now.World.Bodies {
		p := place{
			x:     int64(math.Floor(float64(b.Pos.X) / size)),
			y:     int64(math.Floor(float64(b.Pos.Y) / size)),
			cells: int64(o.ranges.Range),
		}
		if o.ranges.Range == ranges.AutoRange {
			p.cells = int64(math.Ceil((float64(o.radii.LeaveCm) + float64(b.ExtentCm)) / size))
		}
		o.places = append(o.places, p)
	}
}

// together reports whether the pair could be anything to each other.
func (o *Oracle) together(pair world.Pair) bool {
	observer, subject := &o.now.World.Bodies[pair.Observer], &o.now.World.Bodies[pair.Subject]
	return pair.Observer != pair.Subject && observer.Player &&
		observer.Alive && subject.Alive && observer.Region == subject.Region
}

func (o *Oracle) gap(pair world.Pair) int64 {
	a, b := &o.places[pair.Observer], &o.places[pair.Subject]
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)
}

func (o *Oracle) inRange(pair world.Pair) bool {
	return o.gap(pair) <= o.places[pair.Subject].cells && o.together(pair)
}

// updateVisible moves the true visibility of a pair on by one tick. It ignores
// cells, so a grid.range that is too small shows up as misses.
func (o *Oracle) updateVisible(pair world.Pair, s *state) {
	w := o.now.World
	observer, subject := &w.Bodies[pair.Observer], &w.Bodies[pair.Subject]
	dx, dy := subject.Pos.To(observer.Pos)
	footprint := &w.Entities[pair.Subject].Footprint

	switch {
	case max(dx, -dx, dy, -dy) > int64(o.radii.LeaveCm)+int64(subject.ExtentCm) || !o.together(pair):
		s.set(visible|unknown, false)
	case footprint.Within(dx, dy, o.radii.EnterCm):
		s.set(unknown, false)
		s.set(visible, true)
	case observer.Teleported || subject.Teleported || !footprint.Within(dx, dy, o.radii.LeaveCm):
		s.set(visible|unknown, false)
	}
}
