package oracle

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// place is an entity's true cell and radii. The arithmetic is the definition, in
// floats, and on purpose not the grid's.
type place struct {
	x, y             int64
	cells            int64 // its ObservableRange, for a player with the usual radii
	enterCm, leaveCm int32
	pos              geom.Point
	extentCm         int32
}

func (o *Oracle) locate() {
	w, size := o.now.World, float64(o.ranges.CellCm)
	o.places = o.places[:0]
	for s, b := range w.Bodies {
		p := place{
			x:     int64(math.Floor(float64(b.Pos.X) / size)),
			y:     int64(math.Floor(float64(b.Pos.Y) / size)),
			cells: o.cover(o.rules.LeaveCm, b.ExtentCm),
			pos:   b.Pos, extentCm: b.ExtentCm,
		}
		p.enterCm, p.leaveCm = o.rules.Radii(&w.Entities[s].Standing)
		o.places = append(o.places, p)
	}
}

func (o *Oracle) cover(leaveCm, extentCm int32) int64 {
	if o.ranges.RangeCells != ranges.AutoRange {
		return int64(o.ranges.RangeCells)
	}
	return int64(math.Ceil((float64(leaveCm) + float64(extentCm)) / float64(o.ranges.CellCm)))
}

// cells returns the range of a pair.
func (o *Oracle) cells(pair world.Pair) int64 {
	if leaveCm := o.places[pair.Observer].leaveCm; leaveCm != o.rules.LeaveCm {
		return o.cover(leaveCm, o.now.World.Bodies[pair.Subject].ExtentCm)
	}
	return o.places[pair.Subject].cells
}

// skipStrangers returns the first subject, from one on, that a player could be anything
// to. Most are both out of range and out of sight along one axis, and always were.
func (o *Oracle) skipStrangers(player world.Slot, row []state, from int) int {
	self := &o.places[player]
	cellCm := int64(o.ranges.CellCm)
	reachCm := max(int64(self.leaveCm)+2*cellCm, (int64(o.ranges.RangeCells)+1)*cellCm)
	for i, s := range row[from:] {
		other := &o.places[from+i]
		if dx, dy := self.pos.To(other.pos); s != 0 || max(dx, -dx, dy, -dy) <= reachCm+int64(other.extentCm) {
			return from + i
		}
	}
	return len(row)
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
	return o.gap(pair) <= o.cells(pair) && o.together(pair)
}

// updateVisible moves the true visibility of a pair on by one tick. It ignores
// cells, so a grid.range that is too small shows up as misses.
func (o *Oracle) updateVisible(pair world.Pair, s *state) {
	w, radii := o.now.World, &o.places[pair.Observer]
	observer, subject := &w.Bodies[pair.Observer], &w.Bodies[pair.Subject]
	dx, dy := subject.Pos.To(observer.Pos)
	footprint := &w.Entities[pair.Subject].Footprint

	switch {
	case max(dx, -dx, dy, -dy) > int64(radii.leaveCm)+int64(subject.ExtentCm) || !o.together(pair) || o.barred(pair) != "":
		s.set(visible|unknown, false)
	case footprint.Within(dx, dy, radii.enterCm):
		s.set(unknown, false)
		s.set(visible, true)
	case observer.Teleported || subject.Teleported || !footprint.Within(dx, dy, radii.leaveCm):
		s.set(visible|unknown, false)
	}
}

// barred says what keeps a pair apart at any distance, if anything.
func (o *Oracle) barred(pair world.Pair) (reason string) {
	w := o.now.World
	observer, subject := &w.Entities[pair.Observer], &w.Entities[pair.Subject]
	if observer.Instance != subject.Instance {
		return "in another instance"
	}
	if subject.HiddenFrom(&observer.Standing) {
		return "hidden"
	}
	if len(w.Obstacles) == 0 && o.terrain == nil {
		return ""
	}
	var rays [3]geom.Ray
	for _, ray := range sight.Rays(rays[:0], w, pair, o.rules.EyeCm) {
		stopsRay := func(x world.Obstacle) bool {
			_, stops := sight.Stops(&x, ray)
			return stops
		}
		if slices.ContainsFunc(w.Obstacles, stopsRay) {
			continue
		}
		if _, stops := o.terrain.crossed(ray.From.Vec(), ray.Run); !stops {
			return ""
		}
	}
	return "out of sight"
}

// hit is a landed attack that still counts.
type hit struct {
	attack    world.Attack
	ticksLeft int
}

func (o *Oracle) rememberHits() {
	w := o.now.World
	for i := range o.hits {
		o.hits[i].ticksLeft--
	}
	for _, a := range w.Attacks {
		if a.Landed {
			o.hits = slices.DeleteFunc(o.hits, func(h hit) bool { return h.attack == a })
			o.hits = append(o.hits, hit{a, o.rules.CombatTicks})
		}
	}
	o.hits = slices.DeleteFunc(o.hits, func(h hit) bool {
		return h.ticksLeft < 0 || !w.Bodies[h.attack.Attacker].Alive || !w.Bodies[h.attack.Target].Alive
	})
}

// permitted returns the fields that the observer of a visible pair may know.
func (o *Oracle) permitted(pair world.Pair) (set world.FieldSet) {
	observer, subject := &o.now.World.Entities[pair.Observer], &o.now.World.Entities[pair.Subject]
	for i, f := range o.rules.Fields {
		may := true
		switch f.Audience {
		case world.Nearby:
		case world.Team:
			may = subject.SameTeam(&observer.Standing)
		case world.Party:
			may = subject.SameParty(&observer.Standing)
		case world.Owner:
			may = subject.Owner == observer.ID
		case world.Combat:
			may = slices.ContainsFunc(o.hits, func(h hit) bool {
				a, b := h.attack.Attacker, h.attack.Target
				return pair == world.Pair{Observer: a, Subject: b} || pair == world.Pair{Observer: b, Subject: a}
			})
		}
		if may || pair.Observer == pair.Subject {
			set |= 1 << i
		}
	}
	return set
}
