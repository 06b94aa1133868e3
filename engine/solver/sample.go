package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// sample replaces the walls and triangles at hand with those round a box.
func (w *walker) sample(box geom.Box) {
	reach := w.stepCm + 2*skinCm
	w.sampled = box.Grown(geom.Vec{X: strideCm, Y: strideCm, Z: reach})
	w.solids = slices.DeleteFunc(w.solids, func(s solid) bool {
		return s.Kind == OtherWall || s.Kind == FloorFace || s.Kind == WallFace
	})
	origin := w.body.origin
	box = geom.Box{Min: w.sampled.Min.Add(origin), Max: w.sampled.Max.Add(origin)}
	w.near = w.near[:0]
	w.fences.near(new(box), func(i int32) { w.near = append(w.near, i) })
	slices.Sort(w.near) // ties must not depend on the octree's shape
	for _, i := range w.near {
		s, wall := solid{Party: Party{OtherWall, int(i)}}, w.walls.At(i)
		s.hull, s.at = hull.Wall(wall.From.Vec().Sub(origin), wall.To.Vec().Sub(origin))
		s.bounds = s.hull.Bounds(s.at)
		w.solids = append(w.solids, s)
	}
	if w.level == nil {
		return
	}
	for surface, kind := range [...]PartyKind{mesh.Floor: FloorFace, mesh.Wall: WallFace} {
		w.level.Walk(mesh.Surface(surface), box.Touches, func(leaf *geom.Box, faces []int32) bool {
			w.probe.visit(leaf)
			for _, face := range faces {
				t := w.level.Triangle(face)
				t[0], t[1], t[2] = t[0].Sub(origin), t[1].Sub(origin), t[2].Sub(origin)
				if bounds := t.Bounds(); bounds.Touches(&w.sampled) {
					party := Party{kind, int(face)}
					w.solids = append(w.solids, solid{Party: party, bounds: bounds, triangle: t, face: t.Normal().Unit()})
					w.probe.sample(party)
				}
			}
			return true
		})
	}
}
