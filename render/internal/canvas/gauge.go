package canvas

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

func gaugeRect(viewport display.Rect) display.Rect {
	height := min(viewport.Height()-110, 170)
	return display.R(viewport.Max.X-widget.Margin-8, viewport.Max.Y-widget.Margin-height, 8, height)
}

// drawGauge draws the colour scale of the level's heights, with a handle that drags the slice.
func drawGauge(c *canvas) {
	level, r := c.snap.World.Level, gaugeRect(c.viewport)
	if level == nil || r.Empty() {
		return
	}
	low, high := c.snap.SliceRange()
	slice := c.SliceHeightCm()
	c.FillRounded(r.Inset(-2), 3, assets.Lit)
	for y := r.Min.Y; y < r.Max.Y; y += 2 {
		colour := assets.Background
		if z := low + (high-low)*(r.Max.Y-y)/r.Height(); z <= slice {
			colour = terrain.HeightColour(level, slice, z)
		}
		c.Fill(display.R(r.Min.X, y, r.Width(), 2), colour)
	}
	handle := r.Clamp(display.V(r.Min.X, r.Max.Y-r.Height()*(slice-low)/(high-low)))
	c.FillRounded(display.R(handle.X-4, handle.Y-2, r.Width()+8, 4), 2, assets.Text)
	c.labels.add(label{at: handle, gap: 4, sides: []side{west}, priority: priorityFinding, colour: assets.Text, text: fmt.Sprintf("sliced at %.1f m", slice/100)})
	c.labels.reserve(r)

	if c.Hovers(r.Inset(-8)) {
		c.Hit.Click = view.DragSlice{Gauge: r, LowCm: low, HighCm: high}
		c.Hit.Tip = "Drag to hide the level above a height. Press Esc to follow the selected entity's height again. " +
			"Lighter floors are higher. Dots mark where there is another floor above. Stripes mark a floor that the selected pawn may not use."
	} else if c.Hovers(c.viewport) {
		labelFloorUnderPointer(c, slice)
	}
}
