package interest

import (
	"cmp"
	"math"

	"aoiviz/engine/world"
)

// bandCm applies hysteresis. It returns what is added to every limit of the distance stage: the
// viewpoint's band if the subject was visible, and otherwise 0. A teleport of either entity removes the band.
func (e *evaluator) bandCm(v *viewpoint, subject world.Slot, wasVisible bool) int32 {
	if !wasVisible || e.world.Bodies[v.slot].Teleported || e.world.Bodies[subject].Teleported {
		return 0
	}
	return e.keepCm(v) - v.enterCm
}

// keepCm returns the distance up to which a visible subject with no range of its own stays visible.
func (e *evaluator) keepCm(v *viewpoint) int32 {
	if e.config.Mistakes.NoBand {
		return v.enterCm
	}
	return v.leaveCm
}

// enterRadiusCm returns the subject's own range, or else the viewpoint's enter radius.
func (e *evaluator) enterRadiusCm(v *viewpoint, subject world.Slot) int32 {
	return cmp.Or(e.world.Entities[subject].SeenWithinCm, v.enterCm)
}

// within is the distance stage.
func (e *evaluator) within(v *viewpoint, subject world.Slot, bandCm int32) bool {
	pair, radiusCm := world.Pair{Observer: v.slot, Subject: subject}, e.enterRadiusCm(v, subject)+bandCm
	if limitCm := e.config.VerticalCm; limitCm > 0 && heightGapCm(e.world, pair) > int64(limitCm)+int64(bandCm) {
		return false
	}
	if e.config.Shape != Circle {
		return e.distanceCm(pair) <= float64(radiusCm)
	}
	// The bounding circle is tested first. It is exact for every shape except a box.
	body := &e.world.Bodies[subject]
	dx, dy := body.Pos.To(e.world.Bodies[v.slot].Pos)
	if reach := int64(radiusCm) + int64(body.ExtentCm); dx*dx+dy*dy > reach*reach {
		return false
	}
	return !body.Boxy || e.world.Entities[subject].Footprint.Within(dx, dy, radiusCm)
}

// distanceCm measures from a viewpoint to the nearest point of a subject, by the Config's Shape.
func (e *evaluator) distanceCm(p world.Pair) float64 {
	body := &e.world.Bodies[p.Subject]
	dx, dy := body.Pos.To(e.world.Bodies[p.Observer].Pos)
	switch e.config.Shape {
	case Square:
		x, y := e.world.Entities[p.Subject].Footprint.Nearest(dx, dy)
		return max(math.Abs(float64(dx)-x), math.Abs(float64(dy)-y))
	case Sphere:
		groundSq, height := float64(dx*dx+dy*dy), float64(heightGapCm(e.world, p)) // exact for a point
		if body.ExtentCm > 0 {
			ground := e.world.DistanceCm(p)
			groundSq = float64(ground * ground)
		}
		return math.Sqrt(groundSq + float64(height*height))
	default:
		return e.world.DistanceCm(p)
	}
}

// heightGapCm returns how far a viewpoint's position is below a subject's base or above its top, or else 0.
func heightGapCm(w *world.World, p world.Pair) int64 {
	aboveBase := int64(w.Bodies[p.Observer].Pos.Z) - int64(w.Bodies[p.Subject].Pos.Z)
	return max(-aboveBase, aboveBase-int64(w.Entities[p.Subject].Shape.TopCm()), 0)
}

// boundCm returns the radius of a circle on the ground that contains the Shape with the given radius.
func (s Shape) boundCm(radiusCm int64) int64 {
	if s == Square {
		return radiusCm*3/2 + 1 // a corner is √2 times as far away as a side
	}
	return radiusCm
}
