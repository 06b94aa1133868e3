package canvas

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// minLabelledRadius is the smallest radius of a ring that has room for labels, in points.
const minLabelledRadius = 45

// drawRings draws the enter ring, the band and the leave ring of each viewpoint. The rings of
// the other viewpoints are fainter than the observer's, and the more there are, the fainter.
func drawRings(c *canvas) {
	budget, viewpoints := c.newOverdrawBudget(), c.snap.Relevancy.Viewpoints
	for _, v := range viewpoints {
		limits := c.snap.Limits(world.Pair{Observer: v, Subject: world.Nobody})
		centre, enter, leave := c.position(v), c.toPoints(limits.EnterCm), c.toPoints(limits.LeaveCm)
		opacity := 1.0
		if v != c.snap.Observer {
			opacity = min(max(2/float64(len(viewpoints)), 0.2), 0.6)
		}
		if !budget.allows(display.Around(centre, leave+2)) {
			continue
		}
		c.band(centre, enter, leave, assets.Fade(assets.Band, 0.2*opacity))
		c.ring(centre, leave, display.Pen{Color: assets.Fade(assets.Band, opacity), Width: 1.4, Dash: 6, Gap: 4})
		c.ring(centre, enter, display.Pen{Color: assets.Fade(assets.Player, opacity), Width: 1.5})
		if v != c.snap.Observer && limits.EnterCm == c.snap.EnterCm {
			continue
		}
		enterLabel := label{owner: "enter ring of " + c.snap.ID(v), colour: assets.Player, text: "enter " + textfmt.Metres(limits.EnterCm)}
		if v != c.snap.Observer {
			c.labelRing(centre, leave, outside, enterLabel)
		} else if enter >= minLabelledRadius {
			c.labelRing(centre, enter, inside, enterLabel)
			c.labelRing(centre, leave, outside, label{owner: "leave ring", colour: assets.Band, text: "leave " + textfmt.Metres(limits.LeaveCm)})
			c.labelRing(centre, leave, outside, label{owner: "height rule", colour: assets.Player, text: describeHeightRule(c.snap.Config.Interest)})
		}
	}
}

// describeHeightRule says what a ring cannot show from above, or returns "".
func describeHeightRule(config interest.Config) string {
	vertical := "up to " + textfmt.Metres(config.VerticalCm) + " above or below"
	switch {
	case config.Shape == interest.Sphere && config.VerticalCm > 0:
		return "a sphere, " + vertical
	case config.Shape == interest.Sphere:
		return "a sphere, so height counts too"
	case config.VerticalCm > 0:
		return "only " + vertical
	}
	return ""
}

func (c *canvas) squareRule() bool { return c.snap.Config.Interest.Shape == interest.Square }

// ring draws the points that are at one distance from centre, by the rule's shape.
func (c *canvas) ring(centre display.Vec, radius float64, pen display.Pen) {
	if c.squareRule() {
		c.Outline(display.Around(centre, radius).Corners(), pen)
		return
	}
	c.Circle(centre, radius, pen)
}

// band fills the area between two rings.
func (c *canvas) band(centre display.Vec, inner, outer float64, colour color.NRGBA) {
	if !c.squareRule() {
		c.Annulus(centre, inner, outer, colour)
		return
	}
	r, width := display.Around(centre, outer), outer-inner
	for _, strip := range []display.Rect{r.CutTop(width), r.CutBottom(width), r.CutLeft(width), r.CutRight(width)} {
		c.Fill(strip, colour)
	}
}

// ringSide says on which side of a ring its label goes. It is an index into the result of sidesAlong.
type ringSide int

const (
	outside ringSide = iota
	inside
)

// labelRing offers several places on a ring for a label, starting at the top. The label must
// have an owner, so that only the first place that fits is used.
func (c *canvas) labelRing(centre display.Vec, radius float64, where ringSide, l label) {
	l.priority, l.neverCoverMarks = priorityRing, true
	for _, direction := range []display.Vec{north, south, west, east, c.viewport.Centre().Sub(centre).Unit()} {
		if direction == (display.Vec{}) {
			continue
		}
		if c.squareRule() {
			direction = direction.Mul(1 / max(math.Abs(direction.X), math.Abs(direction.Y)))
		}
		l.at, l.sides = centre.Add(direction.Mul(radius)), []side{sidesAlong(direction)[where]}
		if c.viewport.Inset(24).Contains(l.at) {
			c.labels.add(l)
		}
	}
}
