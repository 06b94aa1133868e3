package canvas

import (
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// ration bounds what one layer may paint, since thousands of shapes that each
// cover the view would take seconds a frame, and show nothing but their colour.
type overdrawBudget struct {
	canvas    *canvas
	remaining float64 // square points
}

func (c *canvas) newOverdrawBudget() overdrawBudget {
	const overdraw = 60
	return overdrawBudget{c, overdraw * c.viewport.Area()}
}

// allows reports whether a shape that lies within a box is in view, and can be afforded.
func (r *overdrawBudget) allows(box display.Rect) bool {
	area := box.Intersect(r.canvas.viewport).Area()
	if area > r.remaining {
		r.canvas.culled = true
		return false
	}
	r.remaining -= area
	return area > 0
}

// culledNote owns up to what the rations have left out.
func (c *canvas) culledNote() string {
	return textfmt.Either(c.culled, "Too many shapes overlap here for all to be drawn.", "")
}
