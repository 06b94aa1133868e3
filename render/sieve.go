package render

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// sieve lets one mark of each look through for each spot of the view, so that
// a million entities cost no more than the pixels that they cover.
type sieve struct {
	viewport display.Rect
	width    int
	drawn    []uint8 // by spot: a bit for each relation
}

const sievePitch = 2 // points

func newSieve(viewport display.Rect) *sieve {
	width, height := int(viewport.Width()/sievePitch)+1, int(viewport.Height()/sievePitch)+1
	return &sieve{viewport, width, make([]uint8, width*height)}
}

// passes is for a point in the view. A nil sieve lets all through.
func (s *sieve) passes(at display.Vec, r view.Relation) bool {
	if s == nil {
		return true
	}
	at = at.Sub(s.viewport.Min).Mul(1.0 / sievePitch)
	spot := &s.drawn[int(at.Y)*s.width+int(at.X)]
	first := *spot&(1<<r) == 0
	*spot |= 1 << r
	return first
}
