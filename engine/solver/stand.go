package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// Stand returns where a shape would stand on the floor at a spot, if there is room for it
// there and the Traversals allow it. With no Mesh, that is on the plane z = 0. It allocates,
// so it is for finding a spawn point and not for every tick.
func Stand(m *mesh.Mesh, config Config, shape geom.Shape, may Traversals, floor geom.Point) (geom.Point, bool) {
	if m == nil {
		return geom.Point{X: floor.X, Y: floor.Y}, true
	}
	s := New(Config{StepCm: config.StepCm, SlopeDeg: config.SlopeDeg, Threads: 1}, 1)
	s.in.level = m.Level(config.SlopeDeg)
	b := body{origin: floor.Vec().Flat(), at: geom.Vec{Z: float64(floor.Z)}, hull: hull.Of(shape), wary: true}
	b.Traverse = may
	w := &s.walkers[0]
	w.begin(&s.in, &b, stance{}, nil)
	w.samples = true

	_, allowed := w.ground(w.at)
	if !allowed || !w.free(limitCm) {
		return floor, false
	}
	if !w.settle(w.stepCm + skinCm) {
		return floor, false
	}
	at := w.body.origin.Add(w.at).Point()
	return at, at.X == floor.X && at.Y == floor.Y
}
