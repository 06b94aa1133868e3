package view

import (
	"math"

	"aoiviz/engine/world"
)

// SliceStepCm is how far the slice moves in one step. The slice is the height above
// which a level is not drawn, so that the floors below can be seen.
const SliceStepCm = 50

// SliceHeightCm returns the height of the slice. Unless the user has set the height, it is
// just above the selected entity's head, rounded up so that it does not flicker on a slope.
func (s *Scene) SliceHeightCm() float64 {
	switch snap := s.Snapshot; {
	case snap.World.Level == nil:
		return math.Inf(1)
	case s.SliceCm != nil:
		return *s.SliceCm
	case snap.Selected == world.Nobody || float64(snap.World.Bodies[snap.Selected].Pos.Z) < snap.World.Level.Bounds.Min.Z-SliceStepCm:
		return snap.World.Level.Bounds.Max.Z + SliceStepCm
	default:
		head := snap.World.Bodies[snap.Selected].Pos.Z + max(snap.World.Entities[snap.Selected].Shape.TopCm(), snap.Config.Interest.EyeCm)
		return math.Ceil(float64(head)/SliceStepCm) * SliceStepCm
	}
}

// SliceRange returns the lowest and highest heights of the slice. The world must have a level.
func (snap *Snapshot) SliceRange() (lowCm, highCm float64) {
	return snap.World.Level.Bounds.Min.Z, snap.World.Level.Bounds.Max.Z + SliceStepCm
}
