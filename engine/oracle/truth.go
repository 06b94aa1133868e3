package oracle

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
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
	reachCm          int64 // how much further away than a point it can be in range or visible
	parent           world.Slot
	observes         bool // it is a live player, or a live player's eye
}

func (o *Oracle) computeLocations() {
	w, size := o.evidence.World, float64(o.ranges.CellCm)
	o.locations = o.locations[:0]
	linked := false
	for s, b := range w.Bodies {
		e := &w.Entities[s]
		p := location{
			x:     int64(math.Floor(float64(b.Pos.X) / size)),
			y:     int64(math.Floor(float64(b.Pos.Y) / size)),
			cells: o.rangeCells(o.rules.LeaveCm, world.Slot(s)),
			pos:   b.Pos, reachCm: int64(b.ExtentCm) + int64(e.SeenWithinCm),
			parent: world.Nobody, observes: b.Alive && b.Player,
		}
		p.enterCm, p.leaveCm = o.rules.Radii(&e.Standing)
		if e.Always != world.AlwaysNone || e.Parent != "" {
			p.reachCm = 4 * geom.LimitCm
		}
		linked = linked || b.Alive && (e.Parent != "" || e.Eyes != world.IDList{})
		o.locations = append(o.locations, p)
	}
	if clear(o.liveIDs); linked {
		o.resolveLinks()
	}
}

// resolveLinks finds parents and eyes from the ids that name them. It does not use the World's
// own links, so that it checks those too.
func (o *Oracle) resolveLinks() {
	w := o.evidence.World
	for s := range w.Bodies {
		if w.Bodies[s].Alive {
			o.liveIDs[w.Entities[s].ID] = world.Slot(s)
		}
	}
	for s := range w.Bodies {
		if !w.Bodies[s].Alive {
			continue
		}
		ancestors := 0
		for a := o.namedParent(world.Slot(s)); a != world.Nobody && ancestors <= world.MaxParentDepth; a = o.namedParent(a) {
			ancestors++
		}
		if ancestors <= world.MaxParentDepth {
			o.locations[s].parent = o.namedParent(world.Slot(s))
		}
		for _, eye := range o.appendEyes(nil, world.Slot(s)) {
			o.locations[eye].observes = true
		}
	}
}

func (o *Oracle) namedParent(s world.Slot) world.Slot {
	if id := o.evidence.World.Entities[s].Parent; id != "" {
		if parent, alive := o.liveIDs[id]; alive {
			return parent
		}
	}
	return world.Nobody
}

// appendEyes appends the live eyes of an entity, if it is a player.
func (o *Oracle) appendEyes(eyes []world.Slot, player world.Slot) []world.Slot {
	w, named := o.evidence.World, 0
	for id := range w.Entities[player].Eyes.Each {
		named++
		if eye, alive := o.liveIDs[id]; alive && named <= world.MaxEyes && w.Bodies[player].Player {
			eyes = append(eyes, eye)
		}
	}
	return eyes
}

// rangeCells returns a subject's ObservableRange for a leave radius. It includes the subject's own
// seen_within, so that the subject is a candidate wherever it can be seen.
func (o *Oracle) rangeCells(leaveCm int32, subject world.Slot) int64 {
	if o.ranges.RangeCells != ranges.AutoRange {
		return int64(o.ranges.RangeCells)
	}
	w := o.evidence.World
	return int64(math.Ceil((float64(leaveCm) + float64(w.Bodies[subject].ExtentCm) + float64(w.Entities[subject].SeenWithinCm)) / float64(o.ranges.CellCm)))
}

// pairRange returns the ObservableRange of a pair, in cells.
func (o *Oracle) pairRange(pair world.Pair) int64 {
	if leaveCm := o.locations[pair.Observer].leaveCm; leaveCm != o.rules.LeaveCm {
		return o.rangeCells(leaveCm, pair.Subject)
	}
	return o.locations[pair.Subject].cells
}

// subjectsToCheck returns the subjects of an observer's row that need to be checked. If the observer
// sees only from its own position, most subjects can be skipped: they have no recorded state, and
// their distance along one axis is beyond both the range and the leave radius.
func (o *Oracle) subjectsToCheck(v *viewer, row []pairState) []world.Slot {
	self, subjects := &o.locations[v.player], o.subjects[:0]
	cellCm := int64(o.ranges.CellCm)
	reachCm := max(int64(self.leaveCm)+2*cellCm, (int64(o.ranges.RangeCells)+1)*cellCm)
	if len(v.viewpoints) > 1 {
		reachCm = 4 * geom.LimitCm
	}
	for i, s := range row {
		other := &o.locations[i]
		if dx, dy := self.pos.To(other.pos); s != 0 || max(dx, -dx, dy, -dy) <= reachCm+other.reachCm {
			subjects = append(subjects, world.Slot(i))
		}
	}
	o.subjects = subjects
	return subjects
}

// eligible reports whether the observer is a player or an eye, and the subject is another entity,
// and both are alive and in the same Region.
func (o *Oracle) eligible(pair world.Pair) bool {
	observer, subject := &o.evidence.World.Bodies[pair.Observer], &o.evidence.World.Bodies[pair.Subject]
	return pair.Observer != pair.Subject && o.locations[pair.Observer].observes && subject.Alive && observer.Region == subject.Region
}

// cellDistance returns the Chebyshev distance between the cells of a pair.
func (o *Oracle) cellDistance(pair world.Pair) int64 {
	a, b := &o.locations[pair.Observer], &o.locations[pair.Subject]
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)
}

func (o *Oracle) inRange(pair world.Pair) bool {
	return o.cellDistance(pair) <= o.pairRange(pair) && o.eligible(pair)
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
