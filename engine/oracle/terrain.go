package oracle

import (
	"iter"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// terrain is the oracle's own way to find a level's triangles, since trying them
// all for every ray would take hours. It is a plain grid of columns, and owes
// nothing to the octrees that it helps to check.
type terrain struct {
	mesh    *mesh.Mesh
	bounds  geom.Box
	side    int // columns each way
	columns [][]int32
}

// survey makes the terrain, the first time that there is a level.
func (o *Oracle) survey() {
	level := o.now.World.Level
	if o.terrain != nil || level == nil || len(level.Faces) == 0 {
		return
	}
	t := &terrain{mesh: level.Mesh, bounds: level.Bounds, side: min(int(math.Sqrt(float64(len(level.Faces))))+1, 512)}
	for t.entries() > 16*len(level.Faces) {
		t.side = (t.side + 1) / 2 // long triangles would fill memory
	}
	t.columns = make([][]int32, t.side*t.side)
	for face := range int32(len(level.Faces)) {
		triangle := level.Triangle(face)
		for c := range t.under(triangle.Bounds()) {
			t.columns[c] = append(t.columns[c], face)
		}
	}
	o.terrain = t
}

func (t *terrain) entries() (n int) {
	for face := range int32(len(t.mesh.Faces)) {
		triangle := t.mesh.Triangle(face)
		x0, y0, x1, y1 := t.span(triangle.Bounds())
		n += (x1 - x0 + 1) * (y1 - y0 + 1)
	}
	return n
}

// span returns the columns that a box covers, with a margin for rounding.
func (t *terrain) span(b geom.Box) (x0, y0, x1, y1 int) {
	of := func(cm, lo, hi float64) int {
		return int(min(max((cm-lo)/(hi-lo+1)*float64(t.side), 0), float64(t.side-1)))
	}
	lo, hi := t.bounds.Min, t.bounds.Max
	return of(b.Min.X-1, lo.X, hi.X), of(b.Min.Y-1, lo.Y, hi.Y), of(b.Max.X+1, lo.X, hi.X), of(b.Max.Y+1, lo.Y, hi.Y)
}

// under yields the columns that a box covers.
func (t *terrain) under(b geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		x0, y0, x1, y1 := t.span(b)
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				if !yield(y*t.side + x) {
					return
				}
			}
		}
	}
}

// find returns a triangle in a box that passes a test.
func (t *terrain) find(b geom.Box, test func(*geom.Triangle) bool) (face int32, found bool) {
	if t == nil {
		return 0, false
	}
	for c := range t.under(b) {
		for _, face := range t.columns[c] {
			triangle := t.mesh.Triangle(face)
			apart := max(triangle[0].Z, triangle[1].Z, triangle[2].Z) < b.Min.Z-1 ||
				min(triangle[0].Z, triangle[1].Z, triangle[2].Z) > b.Max.Z+1
			if !apart && test(&triangle) {
				return face, true
			}
		}
	}
	return 0, false
}

// crossed returns a triangle that a line touches. It looks along it a piece at a time.
func (t *terrain) crossed(from, run geom.Vec) (face int32, found bool) {
	if t == nil {
		return 0, false
	}
	x0, y0, x1, y1 := t.span(geom.Box{Min: from, Max: from}.Swept(run))
	pieces := float64(max(x1-x0, y1-y0)/2 + 1)
	for i := 0.0; i < pieces && !found; i++ {
		start := from.Add(run.Scale(i / pieces))
		face, found = t.find(geom.Box{Min: start, Max: start}.Swept(run.Scale(1/pieces)), func(triangle *geom.Triangle) bool {
			_, meets := triangle.Meets(from, run)
			return meets
		})
	}
	return face, found
}
