package canvas

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

func drawExtents(c *canvas) {
	const smallest = 6 // in points; the entity's marker would cover a smaller extent
	fill := assets.Fade(assets.Extent, 0.16)
	pen := display.Pen{Color: assets.Extent, Width: 1.3}
	budget := c.newOverdrawBudget()
	for s := range c.snap.World.Bodies {
		b := &c.snap.World.Bodies[s]
		radius := c.toPoints(b.ExtentCm)
		if radius < smallest || !c.snap.Shows(b) {
			continue
		}
		centre, inFocus := c.position(world.Slot(s)), world.Slot(s) == c.snap.Subject || world.Slot(s) == c.snap.Selected
		if inFocus || budget.allows(display.Around(centre, radius+pen.Width)) {
			c.footprint(centre, c.snap.World.Entities[s].Footprint, fill, pen)
		}
	}
}

func (c *canvas) footprint(centre display.Vec, f geom.Footprint, fill color.NRGBA, pen display.Pen) {
	if f.Round() {
		c.Disc(centre, c.toPoints(f.ExtentCm()), fill)
		c.Circle(centre, c.toPoints(f.ExtentCm()), pen)
		return
	}
	var corners []display.Vec
	for _, corner := range f.Corners() {
		corners = append(corners, c.offset(centre, corner[0], corner[1]))
	}
	c.Polygon(corners, fill)
	c.Outline(corners, pen)
}
