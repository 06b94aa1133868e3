package oracle

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// location is an entity's true cell and radii. It is computed in floating point, straight from the
// definition, so that it shares no arithmetic with the grid that it checks.
type location struct {
	x, y             int64
	cells            int64 // the entity's ObservableRange, for a player with the default radii
	enterCm, leaveCm int32
	pos              geom.Point
	extentCm         int32
}

func (o *Oracle) computeLocations() {
	w, size := o.evidence.World, float64(o.ranges.CellCm)
	o.locations = o.locations[:0]
	for s, b := range w.Bodies {
		p := location{
			x:     int64(math.Floor(float64(b.Pos.X) / size)),
			y:     int64(math.Floor(float64(b.Pos.Y) / size)),
			cells: o.rangeCells(o.rules.LeaveCm, b.ExtentCm),
			pos:   b.Pos, extentCm: b.ExtentCm,
		}
		p.enterCm, p.leaveCm = o.rules.Radii(&w.Entities[s].Standing)
		o.locations = append(o.locations, p)
	}
}

func (o *Oracle) rangeCells(leaveCm, extentCm int32) int64 {
	if o.ranges.RangeCells != ranges.AutoRange {
		return int64(o.ranges.RangeCells)
	}
	return int64(math.Ceil((float64(leaveCm) + float64(extentCm)) / float64(o.ranges.CellCm)))
}

// pairRange returns the ObservableRange of a pair, in cells.
func (o *Oracle) pairRange(pair world.Pair) int64 {
	if leaveCm := o.locations[pair.Observer].leaveCm; leaveCm != o.rules.LeaveCm {
		return o.rangeCells(leaveCm, o.evidence.World.Bodies[pair.Subject].ExtentCm)
	}
	return o.locations[pair.Subject].cells
}

// skipDistant returns the first subject, at or after from, that needs to be checked for a player.
// Most subjects can be skipped: they have no recorded state, and their distance along one axis is
// beyond both the range and the leave radius.
func (o *Oracle) skipDistant(player world.Slot, row []pairState, from int) int {
	self := &o.locations[player]
	cellCm := int64(o.ranges.CellCm)
	reachCm := max(int64(self.leaveCm)+2*cellCm, (int64(o.ranges.RangeCells)+1)*cellCm)
	for i, s := range row[from:] {
		other := &o.locations[from+i]
		if dx, dy := self.pos.To(other.pos); s != 0 || max(dx, -dx, dy, -dy) <= reachCm+int64(other.extentCm) {
			return from + i
		}
	}
	return len(row)
}

// eligible reports whether the observer is a player and the subject is another entity, and both
// are alive and in the same Region.
func (o *Oracle) eligible(pair world.Pair) bool {
	observer, subject := &o.evidence.World.Bodies[pair.Observer], &o.evidence.World.Bodies[pair.Subject]
	return pair.Observer != pair.Subject && observer.Player &&
		observer.Alive && subject.Alive && observer.Region == subject.Region
}

// cellDistance returns the Chebyshev distance between the cells of a pair.
func (o *Oracle) cellDistance(pair world.Pair) int64 {
	a, b := &o.locations[pair.Observer], &o.locations[pair.Subject]
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)
}

func (o *Oracle) inRange(pair world.Pair) bool {
	return o.cellDistance(pair) <= o.pairRange(pair) && o.eligible(pair)
}

// updateVisible advances the true visibility of a pair by one tick. It ignores cells, so a
// grid.range that is too small shows up as misses.
func (o *Oracle) updateVisible(pair world.Pair, s *pairState) {
	w, radii := o.evidence.World, &o.locations[pair.Observer]
	observer, subject := &w.Bodies[pair.Observer], &w.Bodies[pair.Subject]
	dx, dy := subject.Pos.To(observer.Pos)
	footprint := &w.Entities[pair.Subject].Footprint

	switch {
	case max(dx, -dx, dy, -dy) > int64(radii.leaveCm)+int64(subject.ExtentCm) || !o.eligible(pair) || o.blockedReason(pair) != "":
		s.set(visible|unknown, false)
	case footprint.Within(dx, dy, radii.enterCm):
		s.set(unknown, false)
		s.set(visible, true)
	case observer.Teleported || subject.Teleported || !footprint.Within(dx, dy, radii.leaveCm):
		s.set(visible|unknown, false)
	}
}

// blockedReason returns why the observer cannot see the subject whatever the radii are, or "".
func (o *Oracle) blockedReason(pair world.Pair) (reason string) {
	w := o.evidence.World
	observer, subject := &w.Entities[pair.Observer], &w.Entities[pair.Subject]
	if observer.Instance != subject.Instance {
		return "in another instance"
	}
	if subject.HiddenFrom(&observer.Standing) {
		return "hidden"
	}
	if len(w.Obstacles) == 0 && o.triangles == nil {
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
		if _, stops := o.triangles.crossed(ray.From.Vec(), ray.Run); !stops {
			return ""
		}
	}
	return "out of sight"
}

// hit is a landed attack that still keeps its two entities in combat.
type hit struct {
	attack    world.Attack
	ticksLeft int
}

func (o *Oracle) updateHits() {
	w := o.evidence.World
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

// permittedFields returns the fields that the observer of a visible pair may know.
func (o *Oracle) permittedFields(pair world.Pair) (set world.FieldSet) {
	observer, subject := &o.evidence.World.Entities[pair.Observer], &o.evidence.World.Entities[pair.Subject]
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
