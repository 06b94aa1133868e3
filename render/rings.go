package render

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
)

// legibleRing is the least radius, in points, that has room for labels.
const legibleRing = 45

func (c *canvas) rings() {
	centre, enter, leave := c.at(c.m.Observer), c.points(c.m.EnterCm), c.points(c.m.LeaveCm)
	c.Annulus(centre, enter, leave, assets.Fade(assets.Band, 0.2))
	c.Circle(centre, leave, display.Pen{Color: assets.Band, Width: 1.4, Dash: 6, Gap: 4})
	c.Circle(centre, enter, display.Pen{Color: assets.Player, Width: 1.5})
	if enter < legibleRing {
		return
	}

	// At the top, or wherever else the ring is in view and has room.
	for _, way := range []display.Vec{north, south, west, east, c.viewport.Centre().Sub(centre).Unit()} {
		if way == (display.Vec{}) || !c.viewport.Inset(24).Contains(centre.Add(way.Mul(leave))) {
			continue
		}
		outside, inside := towards(way)[:1], towards(way)[1:]
		c.labels.add(label{at: centre.Add(way.Mul(enter)), sides: inside, owner: "enter ring", shy: true,
			priority: forRings, ink: assets.Player, text: "enter " + explain.Metres(c.m.EnterCm)})
		c.labels.add(label{at: centre.Add(way.Mul(leave)), sides: outside, owner: "leave ring", shy: true,
			priority: forRings, ink: assets.Band, text: "leave " + explain.Metres(c.m.LeaveCm)})
	}
}
