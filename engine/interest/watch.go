package interest

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// watch sorts each tick's changes in two. Most are short moves, and an odometer adds
// up the longest of those: a pair that was a margin from flipping cannot flip until
// it has run half that far. The rest (teleports, spawns, sprints, new traits) stir
// an entity, and the players round it judge it again.
type watch struct {
	marginCm     int64
	usualOuterCm int64 // see outerCm
	crossing     grid.Rule

	spots             []spot  // by Slot
	heights           []int32 // likewise
	ticks, odometerCm int64
	widestCm          int64 // the largest extent so far that is not awkward
	sprintCm          int64 // a longer move stirs

	// Of the latest tick.
	sighting
	strideCm int64
	swamped  bool        // too many are stirred to go to each
	places   broad.Index // two for each of stirs: round where it was, and where it is
	sketch   sketch      // of those, and of the players that a change of obstacle can matter to
}

// sighting is what has been seen of some entities on one tick. Lengths are squared.
type sighting struct {
	stirs    []stir
	stride   int64 // the longest move that stirred nothing
	brisk    int   // how many of those were over half a sprint
	sprints  int   // how many stirred only by a move that a longer sprintCm would allow
	farthest int64 // the longest of those
}

type stir struct {
	slot world.Slot
	was  spot
}

func (s *sighting) reset(stirs int) { *s = sighting{stirs: pool.ResetBuffer(s.stirs, stirs)} }

func newWatch(c *Config) watch {
	// Any less than the band saves nothing, since all in the band must be watched.
	wa := watch{marginCm: int64(max(c.LeaveCm-c.EnterCm, c.EnterCm/10, 2)), crossing: grid.Rule{CellCm: c.Mistakes.CrossingCellCm}}
	wa.usualOuterCm = wa.outerCm(c.EnterCm, c.LeaveCm)
	wa.sprintCm = wa.marginCm / 2
	return wa
}

// outerCm is the distance past which a subject is unseen, and a margin from being seen.
func (wa *watch) outerCm(enterCm, leaveCm int32) int64 {
	return max(int64(enterCm)+wa.marginCm, int64(leaveCm))
}

func (wa *watch) begin(slots int) {
	wa.spots = append(wa.spots, make([]spot, slots-len(wa.spots))...)
	wa.heights = append(wa.heights, make([]int32, slots-len(wa.heights))...)
	wa.reset(len(wa.stirs))
}

// look brings a batch of spots up to date.
func (wa *watch) look(w *world.World, afresh bool, of *batch, seen *sighting) {
	first, bodies := int(of.first), w.Bodies[of.first:of.end]
	spots, heights := wa.spots[first:][:len(bodies)], wa.heights[first:][:len(bodies)]
	sprint, stride, brisk := wa.sprintCm*wa.sprintCm, seen.stride, 0
	if afresh || wa.crossing.CellCm > 0 {
		sprint = -1
	}
	for i := range bodies {
		b, s := &bodies[i], &spots[i]
		move := s.squareTo(&spot{x: b.Pos.X, y: b.Pos.Y})
		if move > sprint || b.Revised || b.Teleported || !b.Alive || s.flags&alive == 0 {
			wa.lookClosely(w, world.Slot(first+i), move, seen)
			continue
		}
		s.x = b.Pos.X
		s.y = b.Pos.Y
		s.flags = s.flags&lasting | flag(move > 0 || b.Pos.Z != heights[i], changed)
		heights[i] = b.Pos.Z
		stride = max(stride, move)
		brisk += int(uint64(sprint-4*move) >> 63) // 1 if it is over half a sprint, with no branch
	}
	seen.stride, seen.brisk = stride, seen.brisk+brisk
}

// lookClosely is look for an entity that has done more than walk.
func (wa *watch) lookClosely(w *world.World, s world.Slot, move int64, seen *sighting) {
	b, was := &w.Bodies[s], wa.spots[s]
	now := spotOf(b, &w.Entities[s])
	switch {
	case (now.flags|was.flags)&alive == 0:
	case wa.crossing.CellCm > 0:
		crossed := wa.crossing.CellOf(b.Pos) != wa.crossing.CellOf(was.point())
		now.flags |= flag(crossed || (now.flags^was.flags)&alive != 0, changed)
	default:
		now.flags |= changed | stirred
		seen.stirs = append(seen.stirs, stir{s, was})
		if move > wa.sprintCm*wa.sprintCm && move <= wa.marginCm*wa.marginCm/4 {
			seen.sprints, seen.farthest = seen.sprints+1, max(seen.farthest, move)
		}
	}
	wa.spots[s], wa.heights[s] = now, b.Pos.Z
}

func (wa *watch) add(s *sighting) {
	wa.stirs = append(wa.stirs, s.stirs...)
	wa.stride = max(wa.stride, s.stride)
	wa.farthest = max(wa.farthest, s.farthest)
	wa.brisk, wa.sprints = wa.brisk+s.brisk, wa.sprints+s.sprints
}

func (wa *watch) stir(s world.Slot) {
	if now := &wa.spots[s]; now.flags&stirred == 0 {
		wa.stirs = append(wa.stirs, stir{s, *now})
		now.flags |= changed | stirred
	}
}

// end follows the last look and stir. It is told where obstacles have changed.
func (wa *watch) end(obstacles []geom.Rect) {
	wa.strideCm = length(wa.stride)
	wa.ticks, wa.odometerCm = wa.ticks+1, wa.odometerCm+wa.strideCm
	wa.pace()
	for _, s := range wa.stirs {
		if now := &wa.spots[s.slot]; now.flags&awkward == 0 {
			wa.widestCm = max(wa.widestCm, int64(now.extentCm))
		}
	}
	wa.swamped = len(wa.stirs) > len(wa.spots)/8
	if !wa.swamped {
		wa.index(obstacles)
	}
}

func length(square int64) int64 { return int64(math.Ceil(math.Sqrt(float64(square)))) }

// pace sets sprintCm for the next tick.
func (wa *watch) pace() {
	const wobbleCm = 2 // that rounding gives a steady pace

	// The fastest few are left to stir, so that they do not wind the odometer on for everyone.
	few := len(wa.spots) / 200
	barelyOver := wa.sprints > 0 && length(wa.farthest) <= wa.sprintCm+wa.sprintCm/8+wobbleCm
	switch {
	case wa.sprints > few || barelyOver:
		wa.sprintCm = min(length(wa.farthest)+wobbleCm, wa.marginCm/2)
	case wa.brisk+wa.sprints <= few:
		wa.sprintCm /= 2
	default:
		wa.sprintCm = min(wa.sprintCm, wa.strideCm+wobbleCm)
	}
}

// index files the stirs and the changed obstacles by where they are.
func (wa *watch) index(obstacles []geom.Rect) {
	wa.sketch.reset(wa.usualOuterCm)
	for _, r := range obstacles {
		wa.sketch.mark(r, wa.groundCm(wa.usualOuterCm))
	}
	wa.places.Reset(2 * len(wa.stirs))
	for i, s := range wa.stirs {
		for j, at := range [...]*spot{&s.was, &wa.spots[s.slot]} {
			reachCm := wa.usualOuterCm + wa.strideCm + int64(at.extentCm)
			wa.places.Set(int32(2*i+j), at.around(&geom.Box{}, reachCm), 0)
			wa.sketch.mark(geom.Around(at.point(), 0), reachCm)
		}
	}
	wa.places.Build()
}

// stirredNear reuses found for, in order, those whose stirring can matter to a player.
func (wa *watch) stirredNear(found []int32, player *spot, outerCm int64) []int32 {
	found = wa.places.Near(found, player.around(&geom.Box{}, max(outerCm-wa.usualOuterCm, 0)), 0, math.MaxInt)
	near := found[:0]
	for _, place := range found {
		// It was seen, if at all, from where the player then stood.
		if s := &wa.stirs[place/2]; player.within(&wa.spots[s.slot], outerCm) || player.within(&s.was, outerCm+wa.strideCm) {
			near = append(near, int32(s.slot))
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}

func (wa *watch) clone() watch {
	return watch{
		marginCm: wa.marginCm, usualOuterCm: wa.usualOuterCm, crossing: wa.crossing,
		spots: slices.Clone(wa.spots), heights: slices.Clone(wa.heights),
		ticks: wa.ticks, odometerCm: wa.odometerCm, widestCm: wa.widestCm, sprintCm: wa.sprintCm,
	}
}
