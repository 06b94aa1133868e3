package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
)

// fences indexes the walls. Jobs only ask it questions.
type fences struct {
	walls  []Wall
	bounds []geom.Box // of each, on the ground
	tree   octree.Tree
}

// update indexes them again only if one has moved.
func (f *fences) update(walls []Wall) {
	if !slices.EqualFunc(walls, f.walls, func(a, b Wall) bool { return a.From == b.From && a.To == b.To }) {
		all := make([]int32, len(walls))
		f.bounds = f.bounds[:0]
		for i, w := range walls {
			from := w.From.Vec().Flat()
			all[i] = int32(i)
			f.bounds = append(f.bounds, geom.Box{Min: from, Max: from}.With(w.To.Vec().Flat()))
		}
		f.tree = octree.Build(all, func(i int32) geom.Box { return f.bounds[i] })
	}
	f.walls = append(f.walls[:0], walls...)
}

// near finds the walls that may be in a box, leaving out open doors. It flattens the box.
func (f *fences) near(box *geom.Box, found func(wall int32)) {
	box.Min.Z, box.Max.Z = 0, 0
	if !f.tree.Touches(box, f.bounds) {
		return // as for most, and sooner
	}
	f.tree.Walk(box.Touches, func(_ *geom.Box, walls []int32) bool {
		for _, i := range walls {
			if !f.walls[i].Open && f.bounds[i].Touches(box) {
				found(i)
			}
		}
		return true
	})
}

// cross reports whether a line from a place on the ground crosses a wall.
func (f *fences) cross(from, run geom.Vec) (crosses bool) {
	var box geom.Box
	back, forth := run.Parts()
	box.Min, box.Max = from.Add(back), from.Add(forth)
	f.near(&box, func(i int32) {
		if !crosses {
			_, crosses = geom.Ray{From: from.Point(), Run: run}.Crosses(f.walls[i].From, f.walls[i].To)
		}
	})
	return crosses
}
