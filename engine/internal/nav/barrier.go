package nav

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/world"
)

// barrier is an obstacle that no pawn can stand on: a wall, a door or a round block. Seen from
// above, it is a segment that is inflated by a radius.
type barrier struct {
	ends      [2]geom.Vec // at z = 0
	radius    float64
	low, high float64
	obstacle  int // the index in Scene.Obstacles
}

func newBarrier(o *world.Obstacle, index int) barrier {
	from := o.From.Vec()
	if o.Kind != world.Block {
		return barrier{ends: [2]geom.Vec{from.Flat(), o.To.Vec().Flat()}, low: math.Inf(-1), high: math.Inf(1), obstacle: index}
	}
	return barrier{
		ends: [2]geom.Vec{from.Flat(), from.Flat()}, radius: float64(o.Shape.RadiusCm),
		low: from.Z, high: from.Z + float64(o.Shape.TopCm()), obstacle: index,
	}
}

// isBetween reports whether any part of the barrier is between two heights.
func (k *barrier) isBetween(low, high float64) bool { return k.high > low && k.low < high }

// barrierIndex is an immutable octree of barriers.
type barrierIndex struct {
	barriers []barrier
	bounds   []geom.Box // of each barrier, at z = 0
	tree     octree.Tree
}

func newBarrierIndex(barriers []barrier) barrierIndex {
	x := barrierIndex{barriers: barriers, bounds: make([]geom.Box, len(barriers))}
	items := make([]int32, len(barriers))
	for i, b := range barriers {
		items[i], x.bounds[i] = int32(i), groundBounds(b.ends[0], b.ends[1], b.radius)
	}
	x.tree = octree.Build(items, func(i int32) geom.Box { return x.bounds[i] })
	return x
}

// any reports whether test is true of any barrier that may be within reach of the segment from a to b.
func (x *barrierIndex) any(a, b geom.Vec, reach float64, test func(*barrier) bool) (found bool) {
	box := groundBounds(a, b, reach)
	x.tree.Walk(box.Touches, func(_ *geom.Box, items []int32) bool {
		for _, i := range items {
			if found = x.bounds[i].Touches(&box) && test(&x.barriers[i]); found {
				break
			}
		}
		return !found
	})
	return found
}

// anyWithin reports whether any barrier is within reach of the segment from a to b.
func (x *barrierIndex) anyWithin(a, b geom.Vec, reach float64) bool {
	return x.any(a, b, reach, func(k *barrier) bool { return polygon(k.ends[:]).distance(a, b) <= reach+k.radius })
}

// groundBounds returns the box at z = 0 that holds every point within reach of a segment.
func groundBounds(a, b geom.Vec, reach float64) geom.Box {
	return geom.Box{
		Min: geom.Vec{X: min(a.X, b.X) - reach, Y: min(a.Y, b.Y) - reach},
		Max: geom.Vec{X: max(a.X, b.X) + reach, Y: max(a.Y, b.Y) + reach},
	}
}
