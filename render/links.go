package render

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/view"
)

// surface returns the point of a subject that is nearest to the observer.
func (c *canvas) surface(s world.Slot) display.Vec {
	w := &c.m.World
	x, y := w.Entities[s].Footprint.Nearest(w.Bodies[s].Pos.To(w.Bodies[c.m.Observer].Pos))
	return c.offset(c.at(s), x, y)
}

// links fade as they grow many, and stop once they would only be a blur.
func (c *canvas) links() {
	const most = 400
	if c.m.VisibleCount > most {
		return
	}
	opacity := min(max(8/float64(c.m.VisibleCount+1), 0.12), 0.5)
	for s, r := range c.m.Relations {
		if r != view.Unseen {
			c.Line(c.at(c.m.Observer), c.surface(world.Slot(s)), display.Pen{Color: assets.Fade(look[r].ink, opacity), Width: 1})
		}
	}
}

// pair measures from the observer to the subject.
func (c *canvas) pair() {
	s := c.m.Subject
	if s == world.Nobody || !c.m.Shows(&c.m.World.Bodies[s]) {
		return
	}
	pen := display.Pen{Color: look[c.m.Relations[s]].ink, Width: 1.6}
	if c.m.Relations[s] == view.Unseen {
		pen = display.Pen{Color: assets.Muted, Width: 1.2, Dash: 4, Gap: 4}
	}
	from, to := c.at(c.m.Observer), c.surface(s)
	if blocked := c.Layers[view.LayerSight] && c.rays(); !blocked && !c.joined(world.Pair{Observer: c.m.Observer, Subject: s}) {
		c.Line(from, to, pen)
	}

	along := to.Sub(from)
	at := to.Sub(along.Unit().Mul(min(along.Len()/2, 90)))
	c.labels.add(label{at: at, gap: 6, sides: towards(along.Perpendicular()), priority: forPair, ink: pen.Color, text: explain.Exactly(c.m.DistanceCm(s))})
}

// attacks draws this tick's strikes.
func (c *canvas) attacks() {
	for _, a := range c.m.World.Attacks {
		if !c.m.Shows(&c.m.World.Bodies[a.Attacker]) {
			continue
		}
		from, to := c.at(a.Attacker), c.at(a.Target)
		pen := display.Pen{Color: assets.Text, Width: 2.5}
		text := "attack lands"
		if !a.Landed {
			pen = display.Pen{Color: assets.Muted, Width: 2, Dash: 2, Gap: 5}
			text = "attack fails"
		}
		c.arrow(from, to, pen)
		c.labels.add(label{at: from.Add(to).Mul(0.5), gap: 4, sides: towards(to.Sub(from).Perpendicular()), priority: forFocus, ink: assets.Text, text: text})
	}
}

// arrow draws from one mark to just short of another.
func (c *canvas) arrow(from, to display.Vec, pen display.Pen) {
	const short = 12
	if run := to.Sub(from); run.Len() > 2*short {
		c.arrowTo(from, to.Sub(run.Unit().Mul(short)), pen)
	}
}

// arrowTo draws an arrow whose tip is at to.
func (d *drawing) arrowTo(from, to display.Vec, pen display.Pen) {
	head, along := min(to.Sub(from).Len(), 9), to.Sub(from).Unit()
	if head < 2 {
		return
	}
	base, wing := to.Sub(along.Mul(head)), along.Perpendicular().Mul(head/2)
	d.Line(from, base, pen)
	d.Polygon([]display.Vec{to, base.Add(wing), base.Sub(wing)}, pen.Color)
}
