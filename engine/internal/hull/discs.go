package hull

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
)

// Discs is two round solids seen from above, while the first makes a move. Its methods give the
// same bits as HorizontalGap and Sweep do, in a fraction of the time.
type Discs struct {
	x, y         float64
	moveX, moveY float64
}

// DiscsOf returns the Discs for an offset from the second solid to the first, and a move.
func DiscsOf(offset, move geom.Vec) Discs { return Discs{offset.X, offset.Y, move.X, move.Y} }

// Meets returns 1 if the centres come within a distance of each other, and 0 if they do not. It has
// no branch for the CPU to mispredict.
func (d Discs) Meets(reach float64) uint8 {
	start := float64(d.x*d.x) + float64(d.y*d.y) - float64(reach*reach)
	towards := -(float64(d.x*d.moveX) + float64(d.y*d.moveY))
	run := float64(d.moveX*d.moveX) + float64(d.moveY*d.moveY)
	approaches := branchless.Bit(towards > 0)
	lineMeets := branchless.Bit(float64(start*run) <= float64(towards*towards))
	goesFarEnough := branchless.Bit(towards < run) | branchless.Bit(start+run <= 2*towards)
	return branchless.Bit(start <= 0) | approaches&lineMeets&goesFarEnough
}

// Gap returns the gap before the move, if the discs touch when their centres are reach apart.
func (d Discs) Gap(reach float64) (gap float64, normal geom.Vec) { return discGap(d.x, d.y, reach) }

func discGap(x, y, reach float64) (gap float64, normal geom.Vec) {
	apart := math.Sqrt(float64(x*x) + float64(y*y))
	if apart == 0 {
		return -reach, geom.Vec{X: 1}
	}
	k := 1 / apart
	return apart - reach, geom.Vec{X: float64(x * k), Y: float64(y * k)}
}

// Sweep is [Sweep] with a limit of 0. It starts from the result of Gap.
func (d Discs) Sweep(reach, gap float64, normal geom.Vec) (Contact, bool) {
	fraction := 0.0
	for steps := 0; ; steps++ {
		closing := -(float64(d.moveX*normal.X) + float64(d.moveY*normal.Y))
		if closing <= parallelCm {
			return Contact{}, false
		}
		if gap <= closeCm || steps == maxSteps {
			return Contact{fraction, gap, normal}, true
		}
		if fraction += gap / closing; fraction > 1 {
			return Contact{}, false
		}
		gap, normal = discGap(d.x+float64(d.moveX*fraction), d.y+float64(d.moveY*fraction), reach)
	}
}
