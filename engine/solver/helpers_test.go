package solver_test

import (
	"math"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
)

var (
	capsule = geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}
	cube    = geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{80, 80, 180}}
	sphere  = geom.Shape{Kind: geom.Sphere, RadiusCm: 40}
	shapes  = []geom.Shape{capsule, cube, sphere}

	east = geom.Vec{X: 25} // 5 m/s
)

func eachShape(t *testing.T, test func(*testing.T, geom.Shape)) {
	for _, s := range shapes {
		t.Run(s.Kind.String(), func(t *testing.T) { test(t, s) })
	}
}

// testScene is a Scene and its Solver, at 20 ticks a second.
type testScene struct {
	solver.Scene
	*solver.Solver
}

func newTestScene(m *mesh.Mesh) *testScene { return newTestSceneWith(solver.DefaultConfig(), m) }

func newTestSceneWith(config solver.Config, m *mesh.Mesh) *testScene {
	return &testScene{solver.Scene{Mesh: m}, solver.New(config, 20)}
}

// add returns the index of a new pawn, which asks for the same move on every tick.
func (s *testScene) add(shape geom.Shape, at geom.Point, request geom.Vec) int {
	p := solver.Pawn{Request: request}
	p.SetShape(shape)
	p.Place(at)
	s.Pawns = append(s.Pawns, p)
	return len(s.Pawns) - 1
}

func (s *testScene) wall(x0, y0, x1, y1 int32) {
	s.Walls = append(s.Walls, solver.Wall{From: geom.Point{X: x0, Y: y0}, To: geom.Point{X: x1, Y: y1}})
}

func (s *testScene) block(shape geom.Shape, at geom.Point) *solver.Block {
	s.Blocks = append(s.Blocks, solver.Block{Pose: solver.Pose{At: at, Shape: shape}})
	return &s.Blocks[len(s.Blocks)-1]
}

// run steps the scene, and returns the position of the first pawn.
func (s *testScene) run(ticks int) geom.Point {
	for range ticks {
		s.Step(&s.Scene)
	}
	return s.Pawns[0].Pos()
}

// meshBuilder builds a Mesh, in centimetres.
type meshBuilder struct{ *mesh.Mesh }

func newMeshBuilder() meshBuilder { return meshBuilder{&mesh.Mesh{Areas: [][]string{nil}}} }

func (m meshBuilder) named(name string) meshBuilder {
	m.Areas = append(m.Areas, []string{name})
	return m
}

func (m meshBuilder) quad(a, b, c, d geom.Vec) meshBuilder {
	n, area := int32(len(m.Vertices)), int32(len(m.Areas)-1)
	m.Vertices = append(m.Vertices, a, b, c, d)
	m.Faces = append(m.Faces, mesh.Face{Corners: [3]int32{n, n + 1, n + 2}, Area: area}, mesh.Face{Corners: [3]int32{n, n + 2, n + 3}, Area: area})
	return m
}

// strip adds a surface that is 20 m wide and follows a profile of (x, z) points.
func (m meshBuilder) strip(profile ...[2]float64) meshBuilder {
	for i, b := range profile[1:] {
		a := profile[i]
		m.quad(geom.Vec{X: a[0], Y: -1000, Z: a[1]}, geom.Vec{X: b[0], Y: -1000, Z: b[1]}, geom.Vec{X: b[0], Y: 1000, Z: b[1]}, geom.Vec{X: a[0], Y: 1000, Z: a[1]})
	}
	return m
}

func (m meshBuilder) flat(x0, y0, x1, y1, z float64) meshBuilder {
	return m.quad(geom.Vec{X: x0, Y: y0, Z: z}, geom.Vec{X: x1, Y: y0, Z: z}, geom.Vec{X: x1, Y: y1, Z: z}, geom.Vec{X: x0, Y: y1, Z: z})
}

func (m meshBuilder) upright(x0, y0, x1, y1, top float64) meshBuilder {
	return m.quad(geom.Vec{X: x0, Y: y0}, geom.Vec{X: x1, Y: y1}, geom.Vec{X: x1, Y: y1, Z: top}, geom.Vec{X: x0, Y: y0, Z: top})
}

func flatGround() meshBuilder { return newMeshBuilder().flat(-10000, -10000, 10000, 10000, 0) }

func tan(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }

func wantBetween(t *testing.T, what string, got, low, high int32) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s = %d, want %d to %d", what, got, low, high)
	}
}

func wantAt(t *testing.T, got, want geom.Point) {
	t.Helper()
	if got != want {
		t.Errorf("at %v, want %v", got, want)
	}
}
