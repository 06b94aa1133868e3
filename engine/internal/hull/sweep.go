package hull

import "aoiviz/engine/geom"

// Contact is where a sweep ends.
type Contact struct {
	Fraction float64 // how much of the move was made, from 0 to 1
	Gap      float64
	Normal   geom.Vec
}

const (
	parallelCm = 1e-6 // a move that closes a gap by less runs along the surface
	closeCm    = 1e-6 // a sweep ends this near to its limit
	maxSteps   = 40
)

// Sweep returns the first point of a move at which the gap falls to limit, and reports whether
// there is such a point. The measure function returns the gap and normal after a part of the move.
// A solid that starts within the limit may move in any direction that does not reduce the gap.
//
// The method is conservative advancement. Between convex solids, a gap cannot close faster than
// the motion along its normal, so a step to the separating plane never passes through the solid.
func Sweep(move geom.Vec, limit float64, measure func(moved geom.Vec) (float64, geom.Vec)) (Contact, bool) {
	var c Contact
	for steps := 0; ; steps++ {
		c.Gap, c.Normal = measure(move.Scale(c.Fraction))
		closing := -move.Dot(c.Normal)
		if closing <= parallelCm {
			return c, false
		}
		if c.Gap <= limit+closeCm || steps == maxSteps {
			return c, true
		}
		c.Fraction += (c.Gap - limit) / closing
		if c.Fraction > 1 {
			return c, false
		}
	}
}
