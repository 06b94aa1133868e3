package oracle

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// location is an entity's true cell, and what else is read of it for every pair. It fills one line of
// the CPU cache. The cell is computed in floating point, straight from the definition, so that it shares
// no arithmetic with the grid that it checks.
type location struct {
	x, y                   int32
	cells                  int32 // the entity's ObservableRange, for a player with the default radii
	enterCm, leaveCm       int32
	extentCm, seenWithinCm int32
	pos                    geom.Point
	space                  int32 // entities have the same number if they are in the same Region and instance
	serial, generation     int32
	parent                 world.Slot
	always                 world.Always

	alive, hidden, teleported bool
	observes                  bool // it is a live player, or a live player's eye
	related                   bool // it has a team, a party or an owner, or is in combat
	linked                    bool // it is alive, and names a parent or eyes
	plain                     bool // it is alive, did not teleport, and has no rule of its own that can hide it
	named                     bool // it is not in the default space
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

// computeLocations reads every entity. That is most of the work in a large world, so it runs in parallel.
func (o *Oracle) computeLocations() {
	const chunk = 4096
	w, count := o.evidence.World, len(o.evidence.World.Bodies)
	o.locations, o.spans = slices.Grow(o.locations[:0], count)[:count], slices.Grow(o.spans[:0], count)[:count]
	o.xs = slices.Grow(o.xs[:0], count)
	o.pool.Run(o.config.Threads, (count+chunk-1)/chunk, func(_, i int) {
		for s := i * chunk; s < min((i+1)*chunk, count); s++ {
			o.locate(world.Slot(s))
		}
	})
	clear(o.spaces)
	linked := false
	o.maxReachCm = 0
	for s := range o.locations {
		l := &o.locations[s]
		o.xs, o.maxReachCm = append(o.xs, l.pos.X), max(o.maxReachCm, o.spans[s].reachCm)
		if linked = linked || l.linked; l.named { // the default space, which is by far the most common, is number 0
			key := space{w.Bodies[s].Region, w.Entities[s].Instance}
			if o.spaces[key] == 0 {
				o.spaces[key] = int32(len(o.spaces)) + 1
			}
			l.space = o.spaces[key]
			o.spans[s].space = l.space
		}
	}
	for _, h := range o.hits {
		o.locations[h.attack.Attacker].related, o.locations[h.attack.Target].related = true, true
	}
	if clear(o.liveIDs); linked {
		o.resolveLinks()
	}
}

// locate sets an entity's location and span, except for what depends on other entities.
func (o *Oracle) locate(s world.Slot) {
	b, e, l := &o.evidence.World.Bodies[s], &o.evidence.World.Entities[s], &o.locations[s]
	size := float64(o.ranges.CellCm)
	l.x, l.y = int32(math.Floor(float64(b.Pos.X)/size)), int32(math.Floor(float64(b.Pos.Y)/size))
	l.enterCm, l.leaveCm = o.rules.Radii(&e.Standing)
	l.extentCm, l.seenWithinCm, l.pos = b.ExtentCm, e.SeenWithinCm, b.Pos
	l.cells = o.rangeCells(o.rules.LeaveCm, l)
	l.space, l.named = 0, b.Region != 0 || e.Instance != ""
	l.serial, l.generation, l.parent, l.always = e.Serial, e.Generation, world.Nobody, e.Always
	l.alive, l.hidden, l.teleported, l.observes = b.Alive, e.Hidden, b.Teleported, b.Alive && b.Player
	l.related = e.Team != "" || e.Party != "" || e.Owner != ""
	l.plain = b.Alive && !b.Teleported && !e.Hidden && e.Parent == "" && e.SeenWithinCm == 0
	l.linked = b.Alive && (e.Parent != "" || e.Eyes != world.IDList{})

	reachCm := min(int64(b.ExtentCm)+int64(e.SeenWithinCm), anyDistanceCm)
	if e.Always != world.AlwaysNone || e.Parent != "" {
		reachCm = anyDistanceCm
	}
	o.spans[s] = span{x: b.Pos.X, y: b.Pos.Y, reachCm: int32(reachCm)}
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
func (o *Oracle) rangeCells(leaveCm int32, subject *location) int32 {
	if o.ranges.RangeCells != ranges.AutoRange {
		return int32(o.ranges.RangeCells)
	}
	cm := float64(leaveCm) + float64(subject.extentCm) + float64(subject.seenWithinCm)
	return int32(min(math.Ceil(cm/float64(o.ranges.CellCm)), math.MaxInt32))
}

// rangeBetween returns the ObservableRange of a pair, in cells.
func (o *Oracle) rangeBetween(observer, subject *location) int32 {
	if observer.leaveCm != o.rules.LeaveCm {
		return o.rangeCells(observer.leaveCm, subject)
	}
	return subject.cells
}

func (o *Oracle) pairRange(pair world.Pair) int32 {
	return o.rangeBetween(&o.locations[pair.Observer], &o.locations[pair.Subject])
}

// cellsTo returns the Chebyshev distance between the cells of two entities.
func (l *location) cellsTo(other *location) int32 {
	return max(l.x-other.x, other.x-l.x, l.y-other.y, other.y-l.y)
}

// sharesWorld reports whether another entity is alive, and in the same Region and instance.
func (l *location) sharesWorld(other *location) bool { return other.space == l.space && other.alive }

func (o *Oracle) cellDistance(pair world.Pair) int32 {
	return o.locations[pair.Observer].cellsTo(&o.locations[pair.Subject])
}

// inRange reports whether the observer is a player or an eye, and the subject is another entity that
// shares its world and is near enough.
func (o *Oracle) inRange(pair world.Pair) bool {
	observer, subject := &o.locations[pair.Observer], &o.locations[pair.Subject]
	return observer.cellsTo(subject) <= o.rangeBetween(observer, subject) && observer != subject && observer.observes && observer.sharesWorld(subject)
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

// permittedFields returns the fields that the observer of a visible pair may know of another entity.
func (o *Oracle) permittedFields(pair world.Pair) world.FieldSet {
	if o.locations[pair.Subject].related {
		return o.fieldsByRelation(pair)
	}
	return o.audiences[world.Nearby]
}

func (o *Oracle) fieldsByRelation(pair world.Pair) world.FieldSet {
	set := o.audiences[world.Nearby]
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
	for i := range o.hits {
		if a, b := o.hits[i].attack.Attacker, o.hits[i].attack.Target; pair == (world.Pair{Observer: a, Subject: b}) || pair == (world.Pair{Observer: b, Subject: a}) {
			return set | o.audiences[world.Combat]
		}
	}
	return set
}
