// Package panel draws the panels that are docked around the canvas.
//
// To add a panel, write its Draw function in a new file and add a row to [All]. The layout
// of an exported picture and the --panels flag read that table. A panel keeps no state. It reads
// the Scene, and reports what a click or the wheel would do as an intent; see [view.Hit].
package panel

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/internal/display"
	"aoiviz/render/internal/timeline"
	"aoiviz/render/internal/widget"
)

// Side is the edge of the canvas that a panel is docked on.
type Side uint8

// The sides.
const (
	Right Side = iota
	Bottom
)

// Panel describes one docked panel.
type Panel struct {
	Name string // for the --panels flag
	Side Side

	// Size is the width of a panel on the Right, or the height of a panel at the Bottom,
	// in points. A Side is as large as its largest panel.
	Size        float64
	CompactSize float64 // replaces Size in a compact layout; 0 keeps Size

	// Share is the fraction of its Side's length that the panel takes when it follows
	// another panel there. The first panel on a Side takes what is left.
	Share float64

	Draw func(dc *widget.Context, r display.Rect)
}

// All is every panel, in order from left to right and from top to bottom.
var All = []Panel{
	{Name: "inspector", Side: Right, Size: 296, Draw: drawInspector},
	{Name: "timeline", Side: Bottom, Size: 184, CompactSize: 116, Draw: timeline.Draw},
	{Name: "inside", Side: Bottom, Size: 184, Share: 0.42, Draw: DrawInside},
}

// Dock is the panels that are shown on one Side.
type Dock []Panel

// Size returns the room that the panels need, which is 0 if there are none.
func (d Dock) Size(compact bool) (size float64) {
	for _, p := range d {
		if compact {
			p.Size = cmp.Or(p.CompactSize, p.Size)
		}
		size = max(size, p.Size)
	}
	return size
}

// Draw divides r among the panels, and draws them.
func (d Dock) Draw(dc *widget.Context, r display.Rect) {
	areas, rest := make([]display.Rect, len(d)), r
	for i, p := range slices.Backward(d) {
		switch {
		case i == 0:
			areas[i] = rest
		case p.Side == Bottom:
			areas[i] = rest.CutRight(math.Round(r.Width() * p.Share))
		default:
			areas[i] = rest.CutBottom(math.Round(r.Height() * p.Share))
		}
	}
	for i, p := range d {
		if !areas[i].Empty() {
			dc.Clip(areas[i])
			p.Draw(dc, areas[i])
		}
	}
}
