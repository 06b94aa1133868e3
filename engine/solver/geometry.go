package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// loadGeometry replaces the walls and triangles in c.solids with those around a box.
func (c *controller) loadGeometry(box geom.Box) {
	reach := c.stepCm + 2*skinCm
	c.loaded = box.Grown(geom.Vec{X: substepCm, Y: substepCm, Z: reach})
	c.solids = slices.DeleteFunc(c.solids, func(s solid) bool {
		return s.Kind == OtherWall || s.Kind == FloorFace || s.Kind == WallFace
	})
	origin := c.body.origin()
	box = geom.Box{Min: c.loaded.Min.Add(origin), Max: c.loaded.Max.Add(origin)}
	c.near = c.near[:0]
	c.wallIndex.near(new(box), func(i int32) { c.near = append(c.near, i) })
	slices.Sort(c.near) // ties must not depend on the octree's shape
	for _, i := range c.near {
		s, wall := solid{Party: Party{OtherWall, int(i)}}, &c.wallIndex.walls[i]
		s.hull, s.at = hull.Wall(wall.From.Vec().Sub(origin), wall.To.Vec().Sub(origin))
		s.bounds = s.hull.Bounds(s.at)
		c.solids = append(c.solids, s)
	}
	if c.level == nil {
		return
	}
	for surface, kind := range [...]PartyKind{mesh.Floor: FloorFace, mesh.Wall: WallFace} {
		c.level.Walk(mesh.Surface(surface), box.Touches, func(leaf *geom.Box, faces []int32) bool {
			c.tracer.addLeaf(leaf)
			for _, face := range faces {
				t := c.level.Triangle(face)
				t[0], t[1], t[2] = t[0].Sub(origin), t[1].Sub(origin), t[2].Sub(origin)
				if bounds := t.Bounds(); bounds.Touches(&c.loaded) {
					party := Party{kind, int(face)}
					c.solids = append(c.solids, solid{Party: party, bounds: bounds, triangle: t, face: t.Normal().Unit()})
					c.tracer.addFace(party)
				}
			}
			return true
		})
	}
}
