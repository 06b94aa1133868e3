package render

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
)

// surface returns the point of a subject that is nearest to the observer.
func (c *canvas) surface(s world.Slot) display.Vec {
	w := &c.m.World
	x, y := w.Entities[s].Footprint.Nearest(w.Bodies[s].Pos.To(w.Bodies[c.m.observer].Pos))
	return c.offset(c.at(s), x, y)
}

// links fade as they grow many, and stop once they would only be a blur.
func (c *canvas) links() {
	const most = 400
	if c.m.Sees > most {
		return
	}
	opacity := min(max(8/float64(c.m.Sees+1), 0.12), 0.5)
	for s, r := range c.m.relations {
		if r != unseen {
			c.Line(c.at(c.m.observer), c.surface(world.Slot(s)), display.Pen{Color: assets.Fade(look[r].ink, opacity), Width: 1})
		}
	}
}

// pair measures from the observer to the subject.
func (c *canvas) pair() {
	s := c.m.subject
	if s == world.Nobody || !c.m.shows(&c.m.World.Bodies[s]) {
		return
	}
	pen := display.Pen{Color: look[c.m.relations[s]].ink, Width: 1.6}
	if c.m.relations[s] == unseen {
		pen = display.Pen{Color: assets.Muted, Width: 1.2, Dash: 4, Gap: 4}
	}
	from, to := c.at(c.m.observer), c.surface(s)
	if blocked := c.Layers[Sight] && c.rays(); !blocked && !c.joined(world.Pair{Observer: c.m.observer, Subject: s}) {
		c.Line(from, to, pen)
	}

	along := to.Sub(from)
	at := to.Sub(along.Unit().Mul(min(along.Len()/2, 90)))
	c.labels.add(label{at: at, gap: 6, sides: towards(along.Across()), priority: forPair, ink: pen.Color, text: explain.Exactly(c.m.distanceCm(s))})
}

// attacks draws this tick's strikes.
func (c *canvas) attacks() {
	for _, a := range c.m.World.Attacks {
		if !c.m.shows(&c.m.World.Bodies[a.Attacker]) {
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
		c.labels.add(label{at: from.Add(to).Mul(0.5), gap: 4, sides: towards(to.Sub(from).Across()), priority: forFocus, ink: assets.Text, text: text})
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
	base, wing := to.Sub(along.Mul(head)), along.Across().Mul(head/2)
	d.Line(from, base, pen)
	d.Polygon([]display.Vec{to, base.Add(wing), base.Sub(wing)}, pen.Color)
}
