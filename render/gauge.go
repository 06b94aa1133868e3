package render

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

func gaugeIn(viewport display.Rect) display.Rect {
	height := min(viewport.Height()-110, 170)
	return display.R(viewport.Max.X-margin-8, viewport.Max.Y-margin-height, 8, height)
}

// gauge is the key to the level's shades, and the handle of its slice.
func (c *canvas) gauge() {
	level, r := c.m.World.Level, gaugeIn(c.viewport)
	if level == nil || r.Empty() {
		return
	}
	low, high := c.m.SliceRange()
	slice := c.SliceHeightCm()
	c.FillRounded(r.Inset(-2), 3, assets.Lit)
	for y := r.Min.Y; y < r.Max.Y; y += 2 {
		ink := assets.Background
		if z := low + (high-low)*(r.Max.Y-y)/r.Height(); z <= slice {
			ink = altitude(level, slice, z)
		}
		c.Fill(display.R(r.Min.X, y, r.Width(), 2), ink)
	}
	handle := r.Clamp(display.V(r.Min.X, r.Max.Y-r.Height()*(slice-low)/(high-low)))
	c.FillRounded(display.R(handle.X-4, handle.Y-2, r.Width()+8, 4), 2, assets.Text)
	c.labels.add(label{at: handle, gap: 4, sides: []side{west}, priority: forFindings, ink: assets.Text, text: fmt.Sprintf("sliced at %.1f m", slice/100)})
	c.labels.reserve(r)

	if c.over(r.Inset(-8)) {
		c.hit.Click = view.DragSlice{Gauge: r, LowCm: low, HighCm: high}
		c.hit.Tip = "Drag to cut the level away above a height; Esc follows the selected entity again. " +
			"Lighter is higher, dots mark a floor overhead, and stripes one that the selected pawn may not use."
	} else if c.over(c.viewport) {
		c.underPointer(slice)
	}
}
