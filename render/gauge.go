package render

import (
	"fmt"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

func gaugeIn(view display.Rect) display.Rect {
	height := min(view.Height()-110, 170)
	return display.R(view.Max.X-margin-8, view.Max.Y-margin-height, 8, height)
}

// SliceRange returns the heights at the gauge's two ends. There must be a level.
func (m *Moment) SliceRange() (lowCm, highCm float64) {
	return m.World.Level.Bounds.Min.Z, m.World.Level.Bounds.Max.Z + SliceStepCm
}

// GaugeCm returns the height that a point on a view's gauge stands for.
func (m *Moment) GaugeCm(at display.Vec, view display.Rect) float64 {
	r := gaugeIn(view)
	low, high := m.SliceRange()
	return math.Ceil((low+(high-low)*(r.Max.Y-r.Clamp(at).Y)/r.Height())/10) * 10
}

// gauge is the key to the level's shades, and the handle of its slice.
func (c *canvas) gauge() {
	level, r := c.m.World.Level, gaugeIn(c.view)
	if level == nil || r.Empty() {
		return
	}
	low, high := c.m.SliceRange()
	slice := c.Slice()
	c.Rounded(r.Inset(-2), 3, assets.Lit)
	for y := r.Min.Y; y < r.Max.Y; y += 2 {
		ink := assets.Background
		if z := low + (high-low)*(r.Max.Y-y)/r.Height(); z <= slice {
			ink = altitude(level, slice, z)
		}
		c.Fill(display.R(r.Min.X, y, r.Width(), 2), ink)
	}
	handle := r.Clamp(display.V(r.Min.X, r.Max.Y-r.Height()*(slice-low)/(high-low)))
	c.Rounded(display.R(handle.X-4, handle.Y-2, r.Width()+8, 4), 2, assets.Text)
	c.labels.add(label{at: handle, gap: 4, sides: []side{west}, priority: forFindings, ink: assets.Text, text: fmt.Sprintf("sliced at %.1f m", slice/100)})
	c.labels.reserve(r)

	if c.over(r.Inset(-8)) {
		c.hot.Slice, c.hot.Entity = true, ""
		c.hot.Tip = "Drag to cut the level away above a height; Esc follows the selected entity again. " +
			"Lighter is higher, dots mark a floor overhead, and stripes one that the selected pawn may not use."
	} else if c.over(c.view) {
		c.underPointer(slice)
	}
}
