package solver

import "math"

// heightCm is how high a contact on the pawn's underside is.
func (w *walker) heightCm(t touch) float64 {
	return w.at.Z + w.hull.Low - float64((w.hull.Radius+t.Gap)*t.Normal.Z)
}

// ceilingCm is the highest that the pawn may step.
func (w *walker) ceilingCm() float64 { return w.footingCm + w.stepCm + 0.5 }

// floor reports whether a contact is with the top of something walkable, or its rim.
func (w *walker) floor(t touch) bool {
	const grazing = 0.01
	switch t.Kind {
	case OtherBlock:
		return t.Normal.Z >= w.flatness || t.hull.Boxy() && t.Normal.Z > grazing
	case FloorFace, Ground, elsewhere:
		return t.Normal.Z > grazing
	default:
		return false
	}
}

// reachable reports whether a floor is one that the pawn can get on. It always
// can on a face; a rim must be within a step.
func (w *walker) reachable(t touch) bool {
	return !w.standing || math.Abs(t.Normal.Dot(t.face)) > 0.9999 || w.heightCm(t) <= w.ceilingCm()
}

// kerb reports whether a contact is with something steep that is low enough to step over.
func (w *walker) kerb(t touch) bool {
	return w.standing && t.Normal.Z > 0 && t.bounds.Max.Z <= w.ceilingCm() && w.heightCm(t) > w.footingCm
}

// low reports whether a contact is within a step's height, on something that has a top.
func (w *walker) low(t touch) bool {
	hasTop := t.Kind != OtherWall && t.Kind != Border
	return hasTop && t.Normal.Z > -0.01 && w.heightCm(t) <= w.ceilingCm()
}
