package oracle

import (
	"math"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// distanceCm returns how far a viewpoint is from the nearest point of a subject, measured by the
// shape of the rule. The subject is its footprint, from its base up to its top.
func (o *Oracle) distanceCm(pair world.Pair) float64 {
	w := o.evidence.World
	if o.rules.Shape == interest.Circle {
		return w.DistanceCm(pair)
	}
	footprint := &w.Entities[pair.Subject].Footprint
	dx, dy := w.Bodies[pair.Subject].Pos.To(w.Bodies[pair.Observer].Pos)
	nearestX, nearestY := footprint.Nearest(dx, dy)
	x, y, z := math.Abs(float64(dx)-nearestX), math.Abs(float64(dy)-nearestY), float64(o.heightGapCm(pair))
	if o.rules.Shape == interest.Square {
		return max(x, y)
	}
	if footprint.ExtentCm() > 0 {
		x, y = footprint.DistanceCm(dx, dy), 0 // the nearest point is rounded, but a whole distance is exact
	}
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// heightGapCm returns the gap in height between a viewpoint's position and the subject's span.
func (o *Oracle) heightGapCm(pair world.Pair) int64 {
	w := o.evidence.World
	z, base := int64(w.Bodies[pair.Observer].Pos.Z), int64(w.Bodies[pair.Subject].Pos.Z)
	top := base + int64(w.Entities[pair.Subject].Shape.TopCm())
	return max(z-top, 0) + max(base-z, 0)
}
