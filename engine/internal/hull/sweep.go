package hull

import "aoiviz/engine/geom"

// Contact is where a sweep ends.
type Contact struct {
	Share  float64 // of the move
	Gap    float64
	Normal geom.Vec
}

// Sweep returns where a move first closes a gap to limit, if it does. Measure
// gives the gap after part of the move. One that starts inside the limit may go
// any way but deeper.
//
// Between convex solids no gap closes faster than its normal says, so stepping
// to where that plane would be met can never step through.
func Sweep(move geom.Vec, limit float64, measure func(moved geom.Vec) (float64, geom.Vec)) (Contact, bool) {
	const (
		parallelCm = 1e-6
		closeCm    = 1e-6
		mostSteps  = 40
	)
	var c Contact
	for steps := 0; ; steps++ {
		c.Gap, c.Normal = measure(move.Scale(c.Share))
		closing := -move.Dot(c.Normal)
		if closing <= parallelCm {
			return c, false
		}
		if c.Gap <= limit+closeCm || steps == mostSteps {
			return c, true
		}
		c.Share += (c.Gap - limit) / closing
		if c.Share > 1 {
			return c, false
		}
	}
}
