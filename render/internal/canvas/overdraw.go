package canvas

import (
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// overdrawBudget limits the total area that one layer may paint. Thousands of shapes that each
// cover the viewport would take seconds to paint, and would show only a solid colour.
type overdrawBudget struct {
	canvas    *canvas
	remaining float64 // square points
}

func (c *canvas) newOverdrawBudget() overdrawBudget {
	const maxOverdraw = 60
	return overdrawBudget{c, maxOverdraw * c.viewport.Area()}
}

// allows reports whether a shape with this bounding box is in view and within the budget. If
// so, it spends the box's area.
func (b *overdrawBudget) allows(box display.Rect) bool {
	area := box.Intersect(b.canvas.viewport).Area()
	if area > b.remaining {
		b.canvas.culled = true
		return false
	}
	b.remaining -= area
	return area > 0
}

// culledNote returns the notice that is shown when the overdraw budget has skipped shapes.
func (c *canvas) culledNote() string {
	return textfmt.Either(c.culled, "Some shapes are not drawn, because too many overlap here.", "")
}
