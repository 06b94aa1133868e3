package oracle

import (
	"iter"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// triangleGrid is a uniform 2D grid over a level's triangles. Testing every triangle for every ray
// would take hours, and the oracle cannot use the octrees because it helps to check them.
type triangleGrid struct {
	mesh    *mesh.Mesh
	bounds  geom.Box
	side    int // the number of columns along each axis
	columns [][]int32
}

// buildTriangleGrid builds the grid on the first tick that has a level.
func (o *Oracle) buildTriangleGrid() {
	level := o.evidence.World.Level
	if o.triangles != nil || level == nil || len(level.Faces) == 0 {
		return
	}
	g := &triangleGrid{mesh: level.Mesh, bounds: level.Bounds, side: min(int(math.Sqrt(float64(len(level.Faces))))+1, 512)}
	for g.entries() > 16*len(level.Faces) {
		g.side = (g.side + 1) / 2 // on a finer grid, long triangles would use too much memory
	}
	g.columns = make([][]int32, g.side*g.side)
	for face := range int32(len(level.Faces)) {
		triangle := level.Triangle(face)
		for c := range g.columnsIn(triangle.Bounds()) {
			g.columns[c] = append(g.columns[c], face)
		}
	}
	o.triangles = g
}

func (g *triangleGrid) entries() (n int) {
	for face := range int32(len(g.mesh.Faces)) {
		triangle := g.mesh.Triangle(face)
		x0, y0, x1, y1 := g.span(triangle.Bounds())
		n += (x1 - x0 + 1) * (y1 - y0 + 1)
	}
	return n
}

// span returns the columns that a box covers, with a margin for rounding.
func (g *triangleGrid) span(b geom.Box) (x0, y0, x1, y1 int) {
	column := func(cm, lo, hi float64) int {
		return int(min(max((cm-lo)/(hi-lo+1)*float64(g.side), 0), float64(g.side-1)))
	}
	lo, hi := g.bounds.Min, g.bounds.Max
	return column(b.Min.X-1, lo.X, hi.X), column(b.Min.Y-1, lo.Y, hi.Y), column(b.Max.X+1, lo.X, hi.X), column(b.Max.Y+1, lo.Y, hi.Y)
}

// columnsIn yields the columns that a box covers.
func (g *triangleGrid) columnsIn(b geom.Box) iter.Seq[int] {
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

// find returns a triangle near a box for which test returns true.
func (g *triangleGrid) find(b geom.Box, test func(*geom.Triangle) bool) (face int32, found bool) {
	if g == nil {
		return 0, false
	}
	for c := range g.columnsIn(b) {
		for _, face := range g.columns[c] {
			triangle := g.mesh.Triangle(face)
			apart := max(triangle[0].Z, triangle[1].Z, triangle[2].Z) < b.Min.Z-1 ||
				min(triangle[0].Z, triangle[1].Z, triangle[2].Z) > b.Max.Z+1
			if !apart && test(&triangle) {
				return face, true
			}
		}
	}
	return 0, false
}

// crossed returns a triangle that a segment touches. It splits the segment into short pieces, so
// that it searches only the columns near the segment.
func (g *triangleGrid) crossed(from, run geom.Vec) (face int32, found bool) {
	if g == nil {
		return 0, false
	}
	x0, y0, x1, y1 := g.span(geom.Box{Min: from, Max: from}.Swept(run))
	pieces := float64(max(x1-x0, y1-y0)/2 + 1)
	for i := 0.0; i < pieces && !found; i++ {
		start := from.Add(run.Scale(i / pieces))
		face, found = g.find(geom.Box{Min: start, Max: start}.Swept(run.Scale(1/pieces)), func(triangle *geom.Triangle) bool {
			_, meets := triangle.Meets(from, run)
			return meets
		})
	}
	return face, found
}
