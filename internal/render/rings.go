package render

import (
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/why"
)

// legibleRing is the least radius, in points, that has room for labels.
const legibleRing = 45

func (c *canvas) rings() {
	centre := c.at(c.m.observer)
	enter := c.points(c.m.enterCm)
	leave := c.points(c.m.leaveCm)
	c.Band(centre, enter, leave, assets.Fade(assets.Band, 0.2))
	c.Circle(centre, leave, display.Pen{Color: assets.Band, Width: 1.4, Dash: 6, Gap: 4})
	c.Circle(centre, enter, display.Pen{Color: assets.Player, Width: 1.5})

	if enter < legibleRing {
		return
	}
	// At the top, or wherever the ring is in view.
	for _, way := range []display.Vec{north, south, west, east, c.view.Centre().Sub(centre).Unit()} {
		if way != (display.Vec{}) && c.view.Inset(24).Holds(centre.Add(way.Mul(leave))) {
			c.labels.add(label{at: centre.Add(way.Mul(enter)), sides: towards(way)[1:], priority: forRings, ink: assets.Player, text: "enter " + why.Metres(c.m.enterCm)})
			c.labels.add(label{at: centre.Add(way.Mul(leave)), sides: towards(way)[:1], priority: forRings, ink: assets.Band, text: "leave " + why.Metres(c.m.leaveCm)})
			return
		}
	}
}
