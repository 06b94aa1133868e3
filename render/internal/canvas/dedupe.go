package canvas

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// sieve lets one mark of each look through for each spot of the view, so that
// a million entities cost no more than the pixels that they cover.
type markerDeduper struct {
	viewport display.Rect
	width    int
	drawn    []uint8 // by spot: a bit for each relation
}

const dedupeCellSize = 2 // points

func newMarkerDeduper(viewport display.Rect) *markerDeduper {
	width, height := int(viewport.Width()/dedupeCellSize)+1, int(viewport.Height()/dedupeCellSize)+1
	return &markerDeduper{viewport, width, make([]uint8, width*height)}
}

// isFirst is for a point in the view. A nil sieve lets all through.
func (s *markerDeduper) isFirst(at display.Vec, r view.Relation) bool {
	if s == nil {
		return true
	}
	at = at.Sub(s.viewport.Min).Mul(1.0 / dedupeCellSize)
	spot := &s.drawn[int(at.Y)*s.width+int(at.X)]
	first := *spot&(1<<r) == 0
	*spot |= 1 << r
	return first
}
