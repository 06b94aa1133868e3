package nav

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
)

// face is a triangle of the level, of the ground plane or of a cube block.
type face struct {
	geom.Triangle
	isFloor bool
	allowed bool // it is a floor that the pawn's traversals allow
}

func (f *face) isHorizontalAt(z float64) bool {
	return f.Triangle[0].Z == z && f.Triangle[1].Z == z && f.Triangle[2].Z == z
}

// setBounds is Triangle.Bounds for the innermost loop. It is several times faster, because it does
// not copy boxes, and its comparisons need not handle NaN.
func setBounds(b *geom.Box, t *geom.Triangle) {
	b.Min.X, b.Max.X = extremes(t[0].X, t[1].X, t[2].X)
	b.Min.Y, b.Max.Y = extremes(t[0].Y, t[1].Y, t[2].Y)
	b.Min.Z, b.Max.Z = extremes(t[0].Z, t[1].Z, t[2].Z)
}

func extremes(a, b, c float64) (low, high float64) {
	if a > b {
		a, b = b, a
	}
	switch {
	case c < a:
		return c, b
	case c > b:
		return a, c
	}
	return a, b
}

// plane is a plane that is not vertical.
type plane struct {
	point    geom.Vec
	gradient geom.Vec // rise over run along X and Y
}

// plane returns the plane of a floor.
func (f *face) plane() plane {
	n := f.Normal()
	return plane{f.Triangle[0], geom.Vec{X: -n.X / n.Z, Y: -n.Y / n.Z}}
}

// project returns the point of the plane that is directly above or below at.
func (p *plane) project(at geom.Vec) geom.Vec {
	at.Z = p.point.Z + p.gradient.Dot(at.Sub(p.point))
	return at
}

// relative returns the triangle with each Z replaced by the height above the plane.
func (p *plane) relative(t geom.Triangle) geom.Triangle {
	for i := range t {
		t[i].Z -= p.project(t[i]).Z
	}
	return t
}

// overlap returns the fractions of the segment from a to b between which that segment is over a
// floor. If it is never over the floor, enter is greater than exit.
func (f *face) overlap(a, b geom.Vec) (enter, exit float64) {
	winding := math.Copysign(1, f.Normal().Z)
	enter, exit = 0, 1
	for i, corner := range f.Triangle {
		inward := perpendicular(f.Triangle[(i+1)%3].Sub(corner)).Scale(winding)
		aInside, bInside := inward.Dot(a.Sub(corner))+epsilon, inward.Dot(b.Sub(corner))+epsilon
		switch {
		case aInside < 0 && bInside < 0:
			return 1, 0
		case aInside < 0:
			enter = max(enter, aInside/(aInside-bInside))
		case bInside < 0:
			exit = min(exit, aInside/(aInside-bInside))
		}
	}
	return enter, exit
}

// groundMesh returns the plane z = 0, as one triangle that covers every valid position.
func groundMesh() *mesh.Mesh {
	const far = 4 * geom.LimitCm
	return &mesh.Mesh{
		Vertices: []geom.Vec{{X: -far, Y: -far / 2}, {X: far, Y: -far / 2}, {Y: far}},
		Faces:    []mesh.Face{{Corners: [3]int32{0, 1, 2}}},
	}
}

// addCube adds the twelve triangles of a cube block to a mesh, so that a pawn can step onto a low
// block and pass under a high block.
func addCube(m *mesh.Mesh, o *world.Obstacle) {
	first := int32(len(m.Vertices))
	for _, z := range [2]int32{0, o.Shape.TopCm()} {
		for _, corner := range o.Shape.Footprint().Corners() {
			m.Vertices = append(m.Vertices, o.From.Vec().Add(geom.Vec{X: corner[0], Y: corner[1], Z: float64(z)}))
		}
	}
	for _, quad := range [6][4]int32{{3, 2, 1, 0}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}} {
		a, b, c, d := first+quad[0], first+quad[1], first+quad[2], first+quad[3]
		m.Faces = append(m.Faces, mesh.Face{Corners: [3]int32{a, b, c}}, mesh.Face{Corners: [3]int32{a, c, d}})
	}
}
