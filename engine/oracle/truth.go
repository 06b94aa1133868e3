package oracle

import (
	"math"
	"slices"
	"sync"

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
	related                   bool // it has a team, a party or an owner, or is in combat
	plain                     bool // it is alive, did not teleport, and has no rule of its own that can hide it
	named                     bool // it is not in the default space
}

// space is one instance of one Region.
type space struct {
	region   world.Region
	instance string
}

// anyDistanceCm is the greatest distance between two points along one axis.
const anyDistanceCm = 2 * geom.LimitCm

// reachCm returns how much further away than a point an entity can be in range or visible.
func (l *location) reachCm() int64 {
	if l.always != world.AlwaysNone || l.parent != world.Nobody {
		return anyDistanceCm
	}
	return min(int64(l.extentCm)+int64(l.seenWithinCm), anyDistanceCm)
}

// census sums up the locations of some entities.
type census struct {
	alive      int
	serials    int32 // one more than the greatest Serial of a live entity
	maxReachCm int64
	named      bool // some entity is not in the default space
	linked     bool // some live entity names a parent or eyes
}

func (c *census) add(other census) {
	c.alive, c.serials, c.maxReachCm = c.alive+other.alive, max(c.serials, other.serials), max(c.maxReachCm, other.maxReachCm)
	c.named, c.linked = c.named || other.named, c.linked || other.linked
}

// computeLocations reads every entity. That is most of the work in a large world, so it runs in parallel.
func (o *Oracle) computeLocations() {
	count := len(o.evidence.World.Bodies)
	o.locations = slices.Grow(o.locations[:0], count)[:count]
	o.points, o.observes = slices.Grow(o.points[:0], count)[:count], slices.Grow(o.observes[:0], count)[:count]
	o.census = census{}
	var mu sync.Mutex
	o.pool.RunRanges(o.config.Threads, count, func(first, end int) {
		var part census
		for s := first; s < end; s++ {
			o.locate(world.Slot(s), &part)
		}
		mu.Lock()
		defer mu.Unlock()
		o.census.add(part)
	})
	if o.census.named {
		o.numberSpaces()
	}
	for _, h := range o.hits {
		o.locations[h.attack.Attacker].related, o.locations[h.attack.Target].related = true, true
	}
	if clear(o.liveIDs); o.census.linked {
		o.resolveLinks()
	}
}

// numberSpaces numbers the spaces. The default space, which is by far the most common, stays number 0.
func (o *Oracle) numberSpaces() {
	clear(o.spaces)
	for s := range o.locations {
		if l, w := &o.locations[s], o.evidence.World; l.named {
			key := space{w.Bodies[s].Region, w.Entities[s].Instance}
			if o.spaces[key] == 0 {
				o.spaces[key] = int32(len(o.spaces)) + 1
			}
			l.space = o.spaces[key]
		}
	}
}

// locate sets an entity's location, except for what depends on other entities, and adds it to a census.
func (o *Oracle) locate(s world.Slot, c *census) {
	b, e, l := &o.evidence.World.Bodies[s], &o.evidence.World.Entities[s], &o.locations[s]
	size := float64(o.ranges.CellCm)
	l.x, l.y = int32(math.Floor(float64(b.Pos.X)/size)), int32(math.Floor(float64(b.Pos.Y)/size))
	l.enterCm, l.leaveCm = o.rules.Radii(&e.Standing)
	l.extentCm, l.seenWithinCm, l.pos = b.ExtentCm, e.SeenWithinCm, b.Pos
	l.cells = o.rangeCells(o.rules.LeaveCm, l)
	l.space, l.named = 0, b.Region != 0 || e.Instance != ""
	l.serial, l.generation, l.parent, l.always = e.Serial, e.Generation, world.Nobody, e.Always
	l.alive, l.hidden, l.teleported = b.Alive, e.Hidden, b.Teleported
	l.related = e.Team != "" || e.Party != "" || e.Owner != ""
	l.plain = b.Alive && !b.Teleported && !e.Hidden && e.Parent == "" && e.SeenWithinCm == 0

	o.points[s], o.observes[s] = point{uint32(b.Pos.X), uint32(b.Pos.Y)}, b.Alive && b.Player
	if c.maxReachCm, c.named = max(c.maxReachCm, l.reachCm()), c.named || l.named; b.Alive {
		c.alive, c.serials = c.alive+1, max(c.serials, e.Serial+1)
		c.linked = c.linked || e.Parent != "" || e.Eyes != world.IDList{}
	}
}

// rangeCells returns a subject's ObservableRange for a leave radius. It includes the subject's own
// seen_within, so that the subject is a candidate wherever it can be seen.
func (o *Oracle) rangeCells(leaveCm int32, subject *location) int32 {
	if o.ranges.RangeCells != ranges.AutoRange {
		return o.ranges.RangeCells
	}
	cm := float64(leaveCm) + float64(subject.extentCm) + float64(subject.seenWithinCm)
	return int32(min(math.Ceil(cm/float64(o.ranges.CellCm)), math.MaxInt32))
}

// pairRange returns the ObservableRange of a pair, in cells.
func (o *Oracle) pairRange(pair world.Pair) int32 {
	subject := &o.locations[pair.Subject]
	if leaveCm := o.locations[pair.Observer].leaveCm; leaveCm != o.rules.LeaveCm {
		return o.rangeCells(leaveCm, subject)
	}
	return subject.cells
}

// sharesWorld reports whether another entity is alive, and in the same Region and instance.
func (l *location) sharesWorld(other *location) bool { return other.space == l.space && other.alive }

// cellDistance returns the Chebyshev distance between the cells of a pair.
func (o *Oracle) cellDistance(pair world.Pair) int32 {
	a, b := &o.locations[pair.Observer], &o.locations[pair.Subject]
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)
}

// inRange reports whether the observer is a player or an eye, and the subject is another entity that
// shares its world and is near enough.
func (o *Oracle) inRange(pair world.Pair) bool {
	return o.cellDistance(pair) <= o.pairRange(pair) && pair.Observer != pair.Subject && o.observes[pair.Observer] &&
		o.locations[pair.Observer].sharesWorld(&o.locations[pair.Subject])
}
