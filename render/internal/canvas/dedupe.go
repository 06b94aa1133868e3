package canvas

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// markerDeduper allows one marker of each Relation in each small cell of the screen. The
// number of markers drawn is then limited by the size of the viewport, even with a million
// entities.
type markerDeduper struct {
	viewport display.Rect
	width    int
	drawn    []uint8 // for each cell, one bit for each Relation
}

const dedupeCellSize = 2 // points

func newMarkerDeduper(viewport display.Rect) *markerDeduper {
	width, height := int(viewport.Width()/dedupeCellSize)+1, int(viewport.Height()/dedupeCellSize)+1
	return &markerDeduper{viewport, width, make([]uint8, width*height)}
}

// isFirst reports whether a marker is the first of its Relation in its cell. The position must
// be in the viewport. A nil markerDeduper always returns true.
func (d *markerDeduper) isFirst(at display.Vec, r view.Relation) bool {
	if d == nil {
		return true
	}
	at = at.Sub(d.viewport.Min).Mul(1.0 / dedupeCellSize)
	cell := &d.drawn[int(at.Y)*d.width+int(at.X)]
	first := *cell&(1<<r) == 0
	*cell |= 1 << r
	return first
}
