package oracle

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// triangleGrid finds the triangles of a level. A nil triangleGrid has no triangles.
type triangleGrid struct {
	columnGrid
	mesh *mesh.Mesh
}

// buildTriangleGrid builds the grid on the first tick that has a level.
func (o *Oracle) buildTriangleGrid() {
	level := o.evidence.World.Level
	if o.triangles != nil || level == nil || len(level.Faces) == 0 {
		return
	}
	boxOf := func(face int32) geom.Box {
		triangle := level.Triangle(face)
		return triangle.Bounds()
	}
	o.triangles = &triangleGrid{newColumnGrid(level.Bounds, len(level.Faces), boxOf), level.Mesh}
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

// crossed returns a triangle that a segment touches.
func (g *triangleGrid) crossed(from, run geom.Vec) (face int32, found bool) {
	if g == nil {
		return 0, false
	}
	meets := func(triangle *geom.Triangle) bool {
		_, meets := triangle.Meets(from, run)
		return meets
	}
	for piece := range g.pieces(from, run) {
		if face, found = g.find(piece, meets); found {
			break
		}
	}
	return face, found
}
