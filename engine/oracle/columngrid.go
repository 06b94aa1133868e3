package oracle

import (
	"iter"
	"math"

	"aoiviz/engine/geom"
)

// columnGrid is a uniform 2D grid that lists numbered boxes in every column that they cover. Testing
// every triangle and wall for every ray would take hours, and the oracle cannot use the indexes of
// the other stages because it helps to check them.
type columnGrid struct {
	bounds  geom.Box
	side    int // the number of columns along each axis
	columns [][]int32
}

// newColumnGrid lists count boxes. A box outside the bounds is listed in the columns at the edge.
func newColumnGrid(bounds geom.Box, count int, boxOf func(int32) geom.Box) columnGrid {
	g := columnGrid{bounds: bounds, side: min(int(math.Sqrt(float64(count)))+1, 512)}
	for g.entries(count, boxOf) > 16*count {
		g.side = (g.side + 1) / 2 // on a finer grid, long boxes would use too much memory
	}
	g.columns = make([][]int32, g.side*g.side)
	for i := range int32(count) {
		for c := range g.columnsIn(boxOf(i)) {
			g.columns[c] = append(g.columns[c], i)
		}
	}
	return g
}

func (g *columnGrid) entries(count int, boxOf func(int32) geom.Box) (n int) {
	for i := range int32(count) {
		x0, y0, x1, y1 := g.span(boxOf(i))
		n += (x1 - x0 + 1) * (y1 - y0 + 1)
	}
	return n
}

// span returns the columns that a box covers, with a margin for rounding.
func (g *columnGrid) span(b geom.Box) (x0, y0, x1, y1 int) {
	column := func(cm, lo, hi float64) int {
		return int(min(max((cm-lo)/(hi-lo+1)*float64(g.side), 0), float64(g.side-1)))
	}
	lo, hi := g.bounds.Min, g.bounds.Max
	return column(b.Min.X-1, lo.X, hi.X), column(b.Min.Y-1, lo.Y, hi.Y), column(b.Max.X+1, lo.X, hi.X), column(b.Max.Y+1, lo.Y, hi.Y)
}

// columnsIn yields the columns that a box covers.
func (g *columnGrid) columnsIn(b geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		x0, y0, x1, y1 := g.span(b)
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				if !yield(y*g.side + x) {
					return
				}
			}
		}
	}
}

// pieces splits a segment into short pieces and yields their boxes, so that a search reads only the
// columns near the segment.
func (g *columnGrid) pieces(from, run geom.Vec) iter.Seq[geom.Box] {
	return func(yield func(geom.Box) bool) {
		x0, y0, x1, y1 := g.span(geom.Box{Min: from, Max: from}.Swept(run))
		count := float64(max(x1-x0, y1-y0)/2 + 1)
		for i := 0.0; i < count; i++ {
			start := from.Add(run.Scale(i / count))
			if !yield(geom.Box{Min: start, Max: start}.Swept(run.Scale(1 / count))) {
				return
			}
		}
	}
}
