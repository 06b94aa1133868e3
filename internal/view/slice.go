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
	switch m := s.Snapshot; {
	case m.World.Level == nil:
		return math.Inf(1)
	case s.SliceCm != nil:
		return *s.SliceCm
	case m.Selected == world.Nobody || float64(m.World.Bodies[m.Selected].Pos.Z) < m.World.Level.Bounds.Min.Z-SliceStepCm:
		return m.World.Level.Bounds.Max.Z + SliceStepCm
	default:
		head := m.World.Bodies[m.Selected].Pos.Z + max(m.World.Entities[m.Selected].Shape.TopCm(), m.Config.Interest.EyeCm)
		return math.Ceil(float64(head)/SliceStepCm) * SliceStepCm
	}
}

// SliceRange returns the lowest and highest heights of the slice. The world must have a level.
func (m *Snapshot) SliceRange() (lowCm, highCm float64) {
	return m.World.Level.Bounds.Min.Z, m.World.Level.Bounds.Max.Z + SliceStepCm
}
