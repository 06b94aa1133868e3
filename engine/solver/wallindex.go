package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
)

// wallIndex is an octree of the walls. Jobs only query it.
type wallIndex struct {
	walls  []Wall
	bounds []geom.Box // of each wall, at z = 0
	tree   octree.Tree
	clearanceMap
}

// update copies the walls. It rebuilds the index only if a wall was added, removed or moved.
func (x *wallIndex) update(walls []Wall) {
	if !slices.EqualFunc(walls, x.walls, func(a, b Wall) bool { return a.From == b.From && a.To == b.To }) {
		all := make([]int32, len(walls))
		x.bounds = x.bounds[:0]
		for i, w := range walls {
			from := w.From.Vec().Flat()
			all[i] = int32(i)
			x.bounds = append(x.bounds, geom.Box{Min: from, Max: from}.With(w.To.Vec().Flat()))
		}
		x.tree = octree.Build(all, func(i int32) geom.Box { return x.bounds[i] })
		x.clearanceMap = newClearanceMap(x.bounds)
	}
	x.walls = append(x.walls[:0], walls...)
}

// near calls found for each wall that may be in a box, except open doors. It sets the box's Z
// range to 0.
func (x *wallIndex) near(box *geom.Box, found func(wall int32)) {
	box.Min.Z, box.Max.Z = 0, 0
	if !x.tree.Touches(box, x.bounds) {
		return // the common case, which Touches answers faster than Walk
	}
	x.tree.Walk(box.Touches, func(_ *geom.Box, walls []int32) bool {
		for _, i := range walls {
			if !x.walls[i].Open && x.bounds[i].Touches(box) {
				found(i)
			}
		}
		return true
	})
}

// crosses reports whether a segment crosses a wall.
func (x *wallIndex) crosses(from, run geom.Vec) (hit bool) {
	var box geom.Box
	back, forth := run.Parts()
	box.Min, box.Max = from.Add(back), from.Add(forth)
	x.near(&box, func(i int32) {
		if !hit {
			_, hit = geom.Ray{From: from.Point(), Run: run}.Crosses(x.walls[i].From, x.walls[i].To)
		}
	})
	return hit
}
