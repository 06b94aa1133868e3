// Package sight defines the rays of a line-of-sight test. The interest stage and the oracle
// share it, because they must use the same rays.
package sight

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Rays appends the lines along which an observer might see a subject: from the
// observer's eye to the subject's centre and, if the subject has a shape, to both its edges. The
// rays end at half the subject's height, or at eye height if the subject is a point.
func Rays(rays []geom.Ray, w *world.World, p world.Pair, eyeCm int32) []geom.Ray {
	eye, subject, at := w.Bodies[p.Observer].Pos, &w.Entities[p.Subject], w.Bodies[p.Subject].Pos
	eye.Z += eyeCm
	dx, dy := eye.To(at)
	aim := func(offset geom.Vec, heightCm float64) geom.Ray {
		run := geom.Vec{X: float64(dx) + offset.X, Y: float64(dy) + offset.Y, Z: float64(at.Z) + heightCm - float64(eye.Z)}
		return geom.Ray{From: eye, Run: run}
	}
	if subject.Shape.Kind == geom.NoShape {
		return append(rays, aim(geom.Vec{}, float64(eyeCm)))
	}
	middle := float64(subject.Shape.TopCm()) / 2
	left, right := subject.Footprint.Tangents(-dx, -dy)
	return append(rays, aim(geom.Vec{}, middle), aim(left, middle), aim(right, middle))
}

// Stops reports whether an obstacle stops a ray, and at what fraction of the ray's length.
func Stops(o *world.Obstacle, r geom.Ray) (share float64, stops bool) {
	switch {
	case o.Clear:
		return 0, false
	case o.Kind == world.Block:
		toBase := o.From.Vec().Sub(r.From.Vec())
		return o.Shape.Meets(toBase.Scale(-1), r.Run)
	}
	return r.Crosses(o.From, o.To)
}
