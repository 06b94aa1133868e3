package render

import (
	"image/color"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/why"
)

// look is the mark and colour of each relation.
var look = [...]struct {
	body display.Body
	ink  color.NRGBA
}{
	unseen: {display.Hollow, assets.Faint},
	seen:   {display.Filled, assets.Seen},
	held:   {display.Half, assets.Band},
}

func formOf(b *world.Body) display.Form {
	if b.Player {
		return display.Round
	}
	return display.Diamond
}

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
	if blocked := c.Layers[Sight] && c.rays(); !blocked && !c.faulted(world.Pair{Observer: c.m.observer, Subject: s}) {
		c.Line(from, to, pen)
	}

	along := to.Sub(from)
	at := to.Sub(along.Unit().Mul(min(along.Len()/2, 90)))
	c.labels.add(label{at: at, gap: 6, sides: towards(along.Across()), priority: forPair, ink: pen.Color, text: why.Exactly(c.m.distanceCm(s))})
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
		c.pointer(from, to.Sub(run.Unit().Mul(short)), pen)
	}
}

// pointer draws an arrow whose tip is at to.
func (d *drawing) pointer(from, to display.Vec, pen display.Pen) {
	head, along := min(to.Sub(from).Len(), 9), to.Sub(from).Unit()
	if head < 2 {
		return
	}
	base, wing := to.Sub(along.Mul(head)), along.Across().Mul(head/2)
	d.Line(from, base, pen)
	d.Polygon([]display.Vec{to, base.Add(wing), base.Sub(wing)}, pen.Color)
}

func (c *canvas) entities() {
	var inView []world.Slot
	for s := range c.m.World.Bodies {
		if c.m.shows(&c.m.World.Bodies[s]) && c.view.Inset(-10).Holds(c.at(world.Slot(s))) {
			inView = append(inView, world.Slot(s))
		}
	}
	radius := 5.0
	for _, crowd := range []int{150, 1500, 6000} {
		if len(inView) > crowd {
			radius--
		}
	}

	const grab = 11
	nearest, sliceCm := float64(grab), c.Slice()
	for _, s := range inView {
		at, l := c.at(s), look[c.m.relations[s]]
		if float64(c.m.World.Bodies[s].Pos.Z) > sliceCm {
			l.ink = assets.Fade(l.ink, 0.35)
		}
		if s != c.m.observer {
			c.Mark(display.Mark{Form: formOf(&c.m.World.Bodies[s]), Body: l.body, Radius: radius}, at, l.ink)
		}
		distance := c.Pointer.Sub(at).Len()
		if s == c.m.selected {
			distance -= 3 // in a crush, the one that was just picked is the one meant
		}
		if distance < nearest && c.over(c.view) {
			nearest, c.hot.Entity = distance, c.m.id(s)
		}
	}
	if s := c.m.observer; s != world.Nobody && c.m.shows(&c.m.World.Bodies[s]) {
		c.Mark(display.Mark{Form: display.Round, Radius: 7}, c.at(s), assets.Player)
		c.labels.reserve(display.Around(c.at(s), 9))
	}
	if s := c.m.selected; s != world.Nobody && c.m.shows(&c.m.World.Bodies[s]) {
		c.Mark(display.Mark{Form: display.Round, Body: display.Hollow, Radius: 12}, c.at(s), assets.Text)
		c.labels.reserve(display.Around(c.at(s), 9))
	}
	c.name(inView, radius)
}

// name labels the entities that matter, and the rest while there are few.
func (c *canvas) name(inView []world.Slot, radius float64) {
	const fewSeen, few, many = 24, 14, 300
	notes := map[world.Slot]string{}
	for _, e := range c.m.events {
		notes[e.Subject] = e.Transition.String()
	}
	for _, s := range inView {
		r := c.m.relations[s]
		l := label{at: c.at(s), gap: radius + 2, owner: c.m.id(s), priority: forSeen, ink: assets.Text}
		if len(inView) <= many {
			c.labels.avoid(display.Around(l.at, radius))
		}
		switch {
		case s == c.m.observer || s == c.m.selected:
			l.gap, l.priority, l.bold = 12, forFocus, s == c.m.observer
		case s == c.m.subject:
			c.labels.reserve(display.Around(l.at, radius))
			l.priority = forFocus
		case c.points(c.m.World.Bodies[s].ExtentCm) > 15 && c.Layers[Extents]:
			l.ink = assets.Extent
		case (r != unseen || notes[s] != "") && c.m.Sees <= fewSeen && (len(inView) <= many || c.points(c.m.enterCm) > legibleRing):
		// A name that ends in a digit is most likely one of a crowd.
		case len(inView) <= few || len(inView) <= 4*few && strings.TrimRight(l.owner, "0123456789") == l.owner:
			l.priority, l.ink = forRest, assets.Muted
		default:
			continue
		}
		l.text = c.Shorten(l.owner, Small, 160)
		if notes[s] != "" {
			l.text += ": " + notes[s]
		} else if c.m.World.Entities[s].Hidden {
			l.text += " (hidden)"
		} else if r == held {
			l.text += ": held by band"
		}
		c.labels.add(l)
	}
}
