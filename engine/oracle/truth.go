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
	space            int32 // entities have the same number if they are in the same Region and instance
	generation       int32
	parent           world.Slot
	observes         bool // it is a live player, or a live player's eye
	related          bool // it has a team, a party or an owner
}

// space is one instance of one Region.
type space struct {
	region   world.Region
	instance string
}

// span is the little that subjectsToCheck reads of every entity, for every checked player.
type span struct {
	x, y, space int32
	reachCm     int32 // how much further away than a point it can be in range or visible
}

// anyDistanceCm is the greatest distance between two points along one axis.
const anyDistanceCm = 2 * geom.LimitCm

// spaceNumber numbers the spaces. The default space, which is by far the most common, is number 0.
func (o *Oracle) spaceNumber(s space) int32 {
	if s == (space{}) {
		return 0
	}
	if o.spaces[s] == 0 {
		o.spaces[s] = int32(len(o.spaces)) + 1
	}
	return o.spaces[s]
}

func (o *Oracle) computeLocations() {
	w, size := o.evidence.World, float64(o.ranges.CellCm)
	o.locations, o.spans = slices.Grow(o.locations[:0], len(w.Bodies)), slices.Grow(o.spans[:0], len(w.Bodies))
	clear(o.spaces)
	linked := false
	for s, b := range w.Bodies {
		e := &w.Entities[s]
		p := location{
			x:     int64(math.Floor(float64(b.Pos.X) / size)),
			y:     int64(math.Floor(float64(b.Pos.Y) / size)),
			cells: o.rangeCells(o.rules.LeaveCm, world.Slot(s)),
			pos:   b.Pos, space: o.spaceNumber(space{b.Region, e.Instance}), generation: e.Generation,
			parent: world.Nobody, observes: b.Alive && b.Player, related: e.Team != "" || e.Party != "" || e.Owner != "",
		}
		p.enterCm, p.leaveCm = o.rules.Radii(&e.Standing)
		reachCm := min(int64(b.ExtentCm)+int64(e.SeenWithinCm), anyDistanceCm)
		if e.Always != world.AlwaysNone || e.Parent != "" {
			reachCm = anyDistanceCm
		}
		o.spans = append(o.spans, span{b.Pos.X, b.Pos.Y, p.space, int32(reachCm)})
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
// they are in another space, or their distance along one axis is beyond the range and the leave radius.
func (o *Oracle) subjectsToCheck(v *viewer, row []pairState) []world.Slot {
	self, subjects := &o.locations[v.player], o.subjects[:0]
	cellCm := int64(o.ranges.CellCm)
	reachCm := max(int64(self.leaveCm)+2*cellCm, (int64(o.ranges.RangeCells)+1)*cellCm)
	if len(v.viewpoints) > 1 {
		reachCm = anyDistanceCm
	}
	from := o.spans[v.player]
	for i, other := range o.spans[:len(row)] {
		if row[i] != 0 || other.space == from.space && within(from.x, other.x, reachCm+int64(other.reachCm)) && within(from.y, other.y, reachCm+int64(other.reachCm)) {
			subjects = append(subjects, world.Slot(i))
		}
	}
	o.subjects = subjects
	return subjects
}

// within reports whether two coordinates differ by at most limitCm. It needs only one comparison.
func within(a, b int32, limitCm int64) bool {
	return uint64(int64(a)-int64(b)+limitCm) <= uint64(2*limitCm)
}

// eligible reports whether the observer is a player or an eye, and the subject is another entity,
// and both are alive and in the same Region and instance.
func (o *Oracle) eligible(pair world.Pair) bool {
	return pair.Observer != pair.Subject && o.locations[pair.Observer].observes && o.sameWorld(pair.Observer, pair.Subject)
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
func (o *Oracle) permittedFields(pair world.Pair) world.FieldSet {
	if pair.Observer == pair.Subject {
		return o.codec.All()
	}
	set := o.audiences[world.Nearby]
	if o.locations[pair.Subject].related {
		observer, subject := &o.evidence.World.Entities[pair.Observer], &o.evidence.World.Entities[pair.Subject]
		if subject.SameTeam(&observer.Standing) {
			set |= o.audiences[world.Team]
		}
		if subject.SameParty(&observer.Standing) {
			set |= o.audiences[world.Party]
		}
		if subject.Owner != "" && subject.Owner == observer.ID {
			set |= o.audiences[world.Owner]
		}
	}
	for i := range o.hits {
		if a, b := o.hits[i].attack.Attacker, o.hits[i].attack.Target; pair == (world.Pair{Observer: a, Subject: b}) || pair == (world.Pair{Observer: b, Subject: a}) {
			return set | o.audiences[world.Combat]
		}
	}
	return set
}
