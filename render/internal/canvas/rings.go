package canvas

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// minLabelledRadius is the smallest radius of a ring that has room for labels, in points.
const minLabelledRadius = 45

func drawRings(c *canvas) {
	centre, enter, leave := c.position(c.snap.Observer), c.toPoints(c.snap.EnterCm), c.toPoints(c.snap.LeaveCm)
	c.Annulus(centre, enter, leave, assets.Fade(assets.Band, 0.2))
	c.Circle(centre, leave, display.Pen{Color: assets.Band, Width: 1.4, Dash: 6, Gap: 4})
	c.Circle(centre, enter, display.Pen{Color: assets.Player, Width: 1.5})
	if enter < minLabelledRadius {
		return
	}

	// Offer several places for each label, starting at the top. The first that fits is used.
	for _, direction := range []display.Vec{north, south, west, east, c.viewport.Centre().Sub(centre).Unit()} {
		if direction == (display.Vec{}) || !c.viewport.Inset(24).Contains(centre.Add(direction.Mul(leave))) {
			continue
		}
		outside, inside := sidesAlong(direction)[:1], sidesAlong(direction)[1:]
		c.labels.add(label{at: centre.Add(direction.Mul(enter)), sides: inside, owner: "enter ring", neverCoverMarks: true,
			priority: priorityRing, colour: assets.Player, text: "enter " + textfmt.Metres(c.snap.EnterCm)})
		c.labels.add(label{at: centre.Add(direction.Mul(leave)), sides: outside, owner: "leave ring", neverCoverMarks: true,
			priority: priorityRing, colour: assets.Band, text: "leave " + textfmt.Metres(c.snap.LeaveCm)})
	}
}
