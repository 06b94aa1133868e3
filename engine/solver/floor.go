package solver

import "math"

// contactHeightCm returns the height of a contact on the pawn's underside.
func (c *controller) contactHeightCm(t solidContact) float64 {
	return c.at.Z + c.hull.Low - float64((c.hull.Radius+t.Gap)*t.Normal.Z)
}

// maxStepHeightCm returns the greatest height that the pawn may step up to.
func (c *controller) maxStepHeightCm() float64 { return c.floorHeightCm + c.stepCm + 0.5 }

// isFloor reports whether a contact is with the top of something walkable, or with the edge of
// that top.
func (c *controller) isFloor(t solidContact) bool {
	const grazing = 0.01
	switch t.Kind {
	case OtherBlock:
		return t.Normal.Z >= c.minFloorNormalZ || t.hull.IsBox() && t.Normal.Z > grazing
	case FloorFace, Ground, virtualFloor:
		return t.Normal.Z > grazing
	default:
		return false
	}
}

// reachable reports whether the pawn can get onto a floor. The inside of a face is always
// reachable, but an edge must be within a step height.
func (c *controller) reachable(t solidContact) bool {
	return !c.standing || math.Abs(t.Normal.Dot(t.face)) > 0.9999 || c.contactHeightCm(t) <= c.maxStepHeightCm()
}

// isLowLedge reports whether a contact is with something steep that is low enough to step over.
func (c *controller) isLowLedge(t solidContact) bool {
	return c.standing && t.Normal.Z > 0 && t.bounds.Max.Z <= c.maxStepHeightCm() && c.contactHeightCm(t) > c.floorHeightCm
}

// canStepOver reports whether a contact is within a step height, on a solid that has a top.
func (c *controller) canStepOver(t solidContact) bool {
	hasTop := t.Kind != OtherWall && t.Kind != Border
	return hasTop && t.Normal.Z > -0.01 && c.contactHeightCm(t) <= c.maxStepHeightCm()
}
