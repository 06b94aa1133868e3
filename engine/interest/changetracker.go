package interest

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// changeTracker compares each tick's World with the previous one, and divides the changes into
// two kinds. A short move only adds to maxDisplacementCm, which decides when the neighbor lists
// are rebuilt. Any other change marks the entity dirty, and the observers near a dirty entity
// evaluate it again on the same tick.
type changeTracker struct {
	skinCm         int64
	defaultOuterCm int64       // outerCm for the Config's radii
	configFlags    entityFlags // the flags that the Config gives to every entity
	crossing       grid.Rule   // the cells of Mistakes.CrossingCellCm
	shape          Shape
	shared         Sharing
	capsAll        bool // the Config has a Cap

	entities []packedEntity // by Slot
	heights  []int32        // the Z of each entity, by Slot
	ticks    int64

	// maxDisplacementCm is the sum of every tick's maxMoveCm. Between two ticks, an entity
	// that was never dirty has moved no farther than this sum has grown.
	maxDisplacementCm int64
	dirtyMoveCm       int64 // a longer move in one tick marks the entity dirty; at most skinCm/2
	maxExtentCm       int64 // the largest extent so far of an entity that is not irregular
	everyTickCount    int   // how many entities have checkEveryTick

	// The fields below describe the latest tick.
	changeStats
	maxMoveCm     int64 // the longest move that did not mark an entity dirty
	rescanAll     bool  // every observer rescans, so the two indexes below must not be used
	dirtyIndex    dirtyIndex
	nearObstacles areaBitmap // covers the observers with the Config's radii that a changed obstacle can affect
}

// changeStats is what one tick's scan has found in some of the entities.
type changeStats struct {
	dirty     []dirtyEntity
	usedFlags entityFlags // the flags that any entity has ever had; reset keeps them
	maxMoveSq int64       // the square of maxMoveCm
	nearLimit int         // how many moves were longer than half of dirtyMoveCm, but not longer than all of it
	overLimit int         // how many moves were longer than dirtyMoveCm, but not longer than skinCm/2
	maxOverSq int64       // the square of the longest move in overLimit
}

type dirtyEntity struct {
	slot   world.Slot
	before packedEntity
}

func (s *changeStats) reset() {
	*s = changeStats{dirty: pool.ResetBuffer(s.dirty, len(s.dirty)), usedFlags: s.usedFlags}
}

func (s *changeStats) merge(other *changeStats) {
	s.dirty = append(s.dirty, other.dirty...)
	s.usedFlags |= other.usedFlags
	s.maxMoveSq = max(s.maxMoveSq, other.maxMoveSq)
	s.maxOverSq = max(s.maxOverSq, other.maxOverSq)
	s.nearLimit += other.nearLimit
	s.overLimit += other.overLimit
}

func newChangeTracker(config *Config) changeTracker {
	c := changeTracker{
		// A skin thinner than the hysteresis band saves nothing, because every pair in the band must be checked.
		skinCm:      int64(max(config.LeaveCm-config.EnterCm, config.EnterCm/10, 2)),
		crossing:    grid.Rule{CellCm: config.Mistakes.CrossingCellCm},
		configFlags: configFlags(config), shape: config.Shape, shared: config.Shared, capsAll: config.Cap > 0,
	}
	c.defaultOuterCm = c.outerCm(config.EnterCm, config.LeaveCm)
	c.dirtyMoveCm = c.skinCm / 2
	return c
}

// outerCm returns the outer radius of an observer's neighbor list. A subject that is
// farther away is not visible, and is more than skinCm from becoming visible.
func (c *changeTracker) outerCm(enterCm, leaveCm int32) int64 {
	return c.shape.boundCm(max(int64(enterCm)+c.skinCm, int64(leaveCm)))
}

// beginTick prepares for the scan of a World with the given number of slots.
func (c *changeTracker) beginTick(slots int) {
	c.entities = append(c.entities, make([]packedEntity, slots-len(c.entities))...)
	c.heights = append(c.heights, make([]int32, slots-len(c.heights))...)
	c.reset()
}

// scan updates the packed entities of one batch, and records their changes in stats.
// Different batches may be scanned at the same time.
func (c *changeTracker) scan(w *world.World, fullRecompute bool, of *batch, stats *changeStats) {
	first, bodies := int(of.first), w.Bodies[of.first:of.end]
	entities, heights := c.entities[first:][:len(bodies)], c.heights[first:][:len(bodies)]
	limitSq, maxMoveSq, nearLimit := c.dirtyMoveCm*c.dirtyMoveCm, stats.maxMoveSq, 0
	if fullRecompute || c.crossing.CellCm > 0 {
		limitSq = -1 // repack every entity
	}
	for i := range bodies {
		b, p := &bodies[i], &entities[i]
		moveSq := p.DistanceSq(&packedEntity{X: b.Pos.X, Y: b.Pos.Y})
		if moveSq > limitSq || b.Revised || b.Teleported || !b.Alive || p.Flags&alive == 0 {
			c.repack(w, world.Slot(first+i), moveSq, stats)
			continue
		}
		p.X = b.Pos.X
		p.Y = b.Pos.Y
		p.Flags = p.Flags&persistentFlags | flagIf(moveSq > 0 || b.Pos.Z != heights[i], changed)
		heights[i] = b.Pos.Z
		maxMoveSq = max(maxMoveSq, moveSq)
		nearLimit += int(uint64(limitSq-4*moveSq) >> 63) // 1 if the move is over half the limit, without a branch
	}
	stats.maxMoveSq, stats.nearLimit = maxMoveSq, stats.nearLimit+nearLimit
}

// repack is the slow path of scan, for an entity that has done more than make a short move.
func (c *changeTracker) repack(w *world.World, s world.Slot, moveSq int64, stats *changeStats) {
	b, before := &w.Bodies[s], c.entities[s]
	now := c.pack(w, s)
	stats.usedFlags |= now.Flags
	if !b.Alive { // no tick has shown where it was put just before it despawned
		now.X, now.Y, moveSq = before.X, before.Y, 0
	}
	switch {
	case (now.Flags|before.Flags)&alive == 0: // an unused slot
	case c.crossing.CellCm > 0:
		crossed := c.crossing.CellOf(b.Pos) != c.crossing.CellOf(centreOf(&before))
		now.Flags |= flagIf(crossed || (now.Flags^before.Flags)&alive != 0, changed)
	default:
		now.Flags |= changed | dirty
		stats.dirty = append(pool.Grow(stats.dirty, 1), dirtyEntity{s, before})
		if moveSq > c.dirtyMoveCm*c.dirtyMoveCm && moveSq <= c.skinCm*c.skinCm/4 {
			stats.overLimit, stats.maxOverSq = stats.overLimit+1, max(stats.maxOverSq, moveSq)
		}
	}
	c.entities[s], c.heights[s] = now, b.Pos.Z
}

// markDirty marks an entity dirty for a reason that scan cannot see, such as combat.
func (c *changeTracker) markDirty(s world.Slot) {
	if p := &c.entities[s]; p.Flags&dirty == 0 {
		c.dirty = append(c.dirty, dirtyEntity{s, *p})
		p.Flags |= changed | dirty
	}
}

// endScan must follow the tick's last scan and markDirty. It takes the bounds of the obstacles that changed.
func (c *changeTracker) endScan(changedObstacles []geom.Rect) {
	c.ticks++
	c.maxMoveCm = ceilSqrt(c.maxMoveSq)
	c.maxDisplacementCm += c.maxMoveCm
	c.adaptDirtyMove()

	tooManyDirty := len(c.dirty) > len(c.entities)/8 // a rescan is then cheaper than the index
	c.rescanAll = tooManyDirty
	for _, d := range c.dirty {
		now := &c.entities[d.slot]
		if now.Flags&irregular == 0 {
			c.maxExtentCm = max(c.maxExtentCm, int64(now.ExtentCm))
		}
		// The index finds only nearby observers, but this entity may matter at any distance.
		if (now.Flags|d.before.Flags)&checkEveryTick != 0 {
			c.rescanAll = true
			c.everyTickCount += int(branchless.Bit(now.Flags&checkEveryTick != 0)) - int(branchless.Bit(d.before.Flags&checkEveryTick != 0))
		}
	}
	c.rescanAll = c.rescanAll || !c.indexDirty(changedObstacles)
}

func ceilSqrt(square int64) int64 { return int64(math.Ceil(math.Sqrt(float64(square)))) }

// adaptDirtyMove sets dirtyMoveCm for the next tick, to just above the usual speed. The fastest
// few entities then become dirty, which is cheaper than to let them force early rebuilds of every list.
func (c *changeTracker) adaptDirtyMove() {
	const roundingCm = 2 // how much the moves of a constant speed vary

	few := len(c.entities) / 200
	barelyOver := c.overLimit > 0 && ceilSqrt(c.maxOverSq) <= c.dirtyMoveCm+c.dirtyMoveCm/8+roundingCm
	switch {
	case c.overLimit > few || barelyOver:
		c.dirtyMoveCm = min(ceilSqrt(c.maxOverSq)+roundingCm, c.skinCm/2)
	case c.nearLimit+c.overLimit <= few:
		c.dirtyMoveCm /= 2
	default:
		c.dirtyMoveCm = min(c.dirtyMoveCm, c.maxMoveCm+roundingCm)
	}
}

// indexDirty builds dirtyIndex and nearObstacles. It returns false if a rescan would be cheaper than to use them.
func (c *changeTracker) indexDirty(changedObstacles []geom.Rect) bool {
	c.nearObstacles.reset(c.defaultOuterCm)
	for _, r := range changedObstacles {
		c.nearObstacles.mark(r, c.sightRadiusCm(c.defaultOuterCm))
	}
	marks := pool.ResetBuffer(c.dirtyIndex.marks, 2*len(c.dirty))
	for _, d := range c.dirty {
		// The old position was seen from the observer's old position, which is up to maxMoveCm away.
		marks = append(marks, dirtyMark{d.before, d.slot, int32(c.maxMoveCm)}, dirtyMark{c.entities[d.slot], d.slot, 0})
	}
	c.dirtyIndex.marks = marks
	return c.dirtyIndex.build(c.defaultOuterCm, 8*max(len(c.entities), 1024))
}

// clone copies the state that lasts from one tick to the next.
func (c *changeTracker) clone() changeTracker {
	return changeTracker{
		skinCm: c.skinCm, defaultOuterCm: c.defaultOuterCm, configFlags: c.configFlags, crossing: c.crossing,
		shape: c.shape, shared: c.shared, capsAll: c.capsAll, changeStats: changeStats{usedFlags: c.usedFlags},
		entities: slices.Clone(c.entities), heights: slices.Clone(c.heights), ticks: c.ticks,
		maxDisplacementCm: c.maxDisplacementCm, dirtyMoveCm: c.dirtyMoveCm,
		maxExtentCm: c.maxExtentCm, everyTickCount: c.everyTickCount,
	}
}
