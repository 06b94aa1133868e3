package render

import (
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// ration bounds what one layer may paint, since thousands of shapes that each
// cover the view would take seconds a frame, and show nothing but their colour.
type ration struct {
	canvas *canvas
	left   float64 // square points
}

func (c *canvas) ration() ration {
	const coats = 60
	return ration{c, coats * c.viewport.Area()}
}

// allows reports whether a shape that lies within a box is in view, and can be afforded.
func (r *ration) allows(box display.Rect) bool {
	area := box.Intersect(r.canvas.viewport).Area()
	if area > r.left {
		r.canvas.thinned = true
		return false
	}
	r.left -= area
	return area > 0
}

// remark owns up to what the rations have left out.
func (c *canvas) remark() string {
	return textfmt.Either(c.thinned, "Too many shapes overlap here for all to be drawn.", "")
}
