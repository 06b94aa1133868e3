package canvas

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// nearestPoint returns the point of a subject's footprint that is nearest to a viewpoint.
func (c *canvas) nearestPoint(viewpoint, s world.Slot) display.Vec {
	w := &c.snap.World
	x, y := w.Entities[s].Footprint.Nearest(w.Bodies[s].Pos.To(w.Bodies[viewpoint].Pos))
	return c.offset(c.position(s), x, y)
}

// drawLinks draws a line to each entity that the observer sees, from the viewpoint that sees it.
// The more lines there are, the fainter they get. Above a limit they would only be a blur, so
// none is drawn. A child has no line, because it is seen through its parent.
func drawLinks(c *canvas) {
	if c.snap.VisibleCount > view.MaxLinks {
		return
	}
	opacity := min(max(8/float64(c.snap.VisibleCount+1), 0.12), 0.5)
	for i, r := range c.snap.Relations {
		s := world.Slot(i)
		if r == view.Unseen || usesProperties(c) && c.snap.World.Parent(s) != world.Nobody {
			continue
		}
		from, elsewhere := c.snap.Relevancy.SeenFrom[s]
		if !elsewhere {
			from = c.snap.Observer
		}
		pen := display.Pen{Color: assets.Fade(relationStyles[r].colour, opacity), Width: 1}
		if c.snap.IgnoresDistance(s) {
			pen.Dash, pen.Gap = 8, 6
		}
		c.Line(c.position(from), c.nearestPoint(from, s), pen)
	}
}

// drawPairLine draws a line to the subject from its viewpoint, labelled with the distance.
func drawPairLine(c *canvas) {
	s := c.snap.Subject
	if s == world.Nobody || !c.snap.Shows(&c.snap.World.Bodies[s]) {
		return
	}
	pen := display.Pen{Color: relationStyles[c.snap.Relations[s]].colour, Width: 1.6}
	if c.snap.Relations[s] == view.Unseen {
		pen = display.Pen{Color: assets.Muted, Width: 1.2, Dash: 4, Gap: 4}
	}
	if c.snap.IgnoresDistance(s) {
		pen.Dash, pen.Gap = 8, 6
	}
	pair := world.Pair{Observer: c.snap.Relevancy.Viewpoint, Subject: s}
	if pair.Observer == s {
		return // the subject is itself a viewpoint
	}
	from, to := c.position(pair.Observer), c.nearestPoint(pair.Observer, s)
	if blocked := c.Layers[view.LayerSight] && drawRays(c); !blocked && !c.hasFindingLine(world.Pair{Observer: c.snap.Observer, Subject: s}) {
		c.Line(from, to, pen)
	}

	along := to.Sub(from)
	at := to.Sub(along.Unit().Mul(min(along.Len()/2, 90)))
	c.labels.add(label{at: at, gap: 6, sides: sidesAlong(along.Perpendicular()), priority: priorityPair, colour: pen.Color, text: textfmt.Distance(c.snap.DistanceCm(pair))})
}

// drawAttacks draws an arrow for each attack on this tick.
func drawAttacks(c *canvas) {
	for _, a := range c.snap.World.Attacks {
		if !c.snap.Shows(&c.snap.World.Bodies[a.Attacker]) {
			continue
		}
		from, to := c.position(a.Attacker), c.position(a.Target)
		pen := display.Pen{Color: assets.Text, Width: 2.5}
		text := "attack lands"
		if !a.Landed {
			pen = display.Pen{Color: assets.Muted, Width: 2, Dash: 2, Gap: 5}
			text = "attack fails"
		}
		c.arrowToMark(from, to, pen)
		c.labels.add(label{at: from.Add(to).Mul(0.5), gap: 4, sides: sidesAlong(to.Sub(from).Perpendicular()), priority: priorityFocus, colour: assets.Text, text: text})
	}
}

// arrowToMark draws an arrow that stops just before the marker at to.
func (c *canvas) arrowToMark(from, to display.Vec, pen display.Pen) {
	const short = 12
	if run := to.Sub(from); run.Len() > 2*short {
		c.Arrow(from, to.Sub(run.Unit().Mul(short)), pen)
	}
}
