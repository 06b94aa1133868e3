package render

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

func (c *canvas) extents() {
	const smallest = 6 // any less is hidden by the entity's mark
	fill := assets.Fade(assets.Extent, 0.16)
	pen := display.Pen{Color: assets.Extent, Width: 1.3}
	paint := c.ration()
	for s := range c.m.World.Bodies {
		b := &c.m.World.Bodies[s]
		radius := c.points(b.ExtentCm)
		if radius < smallest || !c.m.Shows(b) {
			continue
		}
		centre, inFocus := c.at(world.Slot(s)), world.Slot(s) == c.m.Subject || world.Slot(s) == c.m.Selected
		if inFocus || paint.allows(display.Around(centre, radius+pen.Width)) {
			c.footprint(centre, c.m.World.Entities[s].Footprint, fill, pen)
		}
	}
}

func (c *canvas) footprint(centre display.Vec, f geom.Footprint, fill color.NRGBA, pen display.Pen) {
	if f.Round() {
		c.Disc(centre, c.points(f.ExtentCm()), fill)
		c.Circle(centre, c.points(f.ExtentCm()), pen)
		return
	}
	var corners []display.Vec
	for _, corner := range f.Corners() {
		corners = append(corners, c.offset(centre, corner[0], corner[1]))
	}
	c.Polygon(corners, fill)
	c.Outline(corners, pen)
}
