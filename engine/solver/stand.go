package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// Stand returns where a shape would stand on the floor at a position. It reports false if there is
// no room there, or if the Traversals forbid that floor. With a nil Mesh, the floor is the plane z
// = 0. Stand allocates, so use it to find a spawn point and not on every tick.
func Stand(m *mesh.Mesh, config Config, shape geom.Shape, may Traversals, floor geom.Point) (geom.Point, bool) {
	if m == nil {
		return geom.Point{X: floor.X, Y: floor.Y}, true
	}
	s := New(Config{StepCm: config.StepCm, SlopeDeg: config.SlopeDeg, Threads: 1}, 1)
	s.in.level = m.Level(config.SlopeDeg)
	b := body{x: floor.X, y: floor.Y, at: geom.Vec{Z: float64(floor.Z)}}
	b.profile = &profile{Traits: Traits{Traverse: may}, hull: hull.Of(shape), wary: true}
	c := &s.controllers[0]
	c.begin(&s.in, &b, groundState{}, nil)
	c.loadsGeometry = true

	_, allowed := c.floorBelow(c.at)
	if !allowed || !c.depenetrate(contactCm) {
		return floor, false
	}
	if !c.snapToFloor(c.stepCm + skinCm) {
		return floor, false
	}
	at := c.body.origin().Add(c.at).Point()
	return at, at.X == floor.X && at.Y == floor.Y
}
