package render

import (
	"aoiviz/internal/render/display"
	"aoiviz/internal/words"
)

// ration bounds what one layer may paint, since thousands of shapes that each
// cover the view would take seconds a frame, and show nothing but their colour.
type ration struct {
	canvas *canvas
	left   float64 // square points
}

func (c *canvas) ration() ration {
	const coats = 60
	return ration{c, coats * c.view.Area()}
}

// allows reports whether a shape that lies within a box is in view, and can be afforded.
func (r *ration) allows(box display.Rect) bool {
	area := box.Intersect(r.canvas.view).Area()
	if area > r.left {
		r.canvas.thinned = true
		return false
	}
	r.left -= area
	return area > 0
}

// remark owns up to what the rations have left out.
func (c *canvas) remark() string {
	return words.Either(c.thinned, "Too many shapes overlap here for all to be drawn.", "")
}

// sieve lets one mark of each look through for each spot of the view, so that
// a million entities cost no more than the pixels that they cover.
type sieve struct {
	view  display.Rect
	width int
	drawn []uint8 // by spot: a bit for each relation
}

const sievePitch = 2 // points

func newSieve(view display.Rect) *sieve {
	width, height := int(view.Width()/sievePitch)+1, int(view.Height()/sievePitch)+1
	return &sieve{view, width, make([]uint8, width*height)}
}

// passes is for a point in the view. A nil sieve lets all through.
func (s *sieve) passes(at display.Vec, r relation) bool {
	if s == nil {
		return true
	}
	at = at.Sub(s.view.Min).Mul(1.0 / sievePitch)
	spot := &s.drawn[int(at.Y)*s.width+int(at.X)]
	first := *spot&(1<<r) == 0
	*spot |= 1 << r
	return first
}
