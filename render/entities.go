package render

import (
	"image/color"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// look is the mark and colour of each relation.
var look = [...]struct {
	body display.Body
	ink  color.NRGBA
}{
	unseen: {display.Hollow, assets.Muted},
	seen:   {display.Filled, assets.Seen},
	held:   {display.Half, assets.Band},
}

func formOf(b *world.Body) display.Form {
	if b.Player {
		return display.Round
	}
	return display.Diamond
}

// Past each of these counts in view, marks are a point smaller.
const crowd, throng, multitude = 150, 1500, 6000

func (c *canvas) entities() {
	var inView []world.Slot
	area := c.view.Inset(-10)
	for s := range c.m.World.Bodies {
		if c.m.shows(&c.m.World.Bodies[s]) && area.Holds(c.at(world.Slot(s))) {
			inView = append(inView, world.Slot(s))
		}
	}
	radius := 5.0
	for _, count := range []int{crowd, throng, multitude} {
		if len(inView) > count {
			radius--
		}
	}
	var thinning *sieve
	if len(inView) > multitude {
		thinning = newSieve(area)
	}

	sliceCm := c.Slice()
	for _, s := range inView {
		b, r := &c.m.World.Bodies[s], c.m.relations[s]
		at, l := c.at(s), look[r]
		if r == unseen && len(inView) > crowd {
			l.ink = assets.Faint // so that those who are seen stand out
		}
		if float64(b.Pos.Z) > sliceCm {
			l.ink = assets.Fade(l.ink, 0.35)
		}
		if s != c.m.observer && thinning.passes(at, r) {
			c.Mark(display.Mark{Form: formOf(b), Body: l.body, Radius: radius}, at, l.ink)
		}
	}
	c.single(c.m.observer, display.Mark{Form: display.Round, Radius: 7}, assets.Player)
	c.single(c.m.selected, display.Mark{Form: display.Round, Body: display.Hollow, Radius: 12}, assets.Text)
	c.name(inView, radius)
	if c.over(c.view) {
		c.pointAtNearest(inView)
	}
}

// single marks one entity out, if it is shown.
func (c *canvas) single(s world.Slot, mark display.Mark, ink color.NRGBA) {
	if s != world.Nobody && c.m.shows(&c.m.World.Bodies[s]) {
		c.Mark(mark, c.at(s), ink)
		c.labels.reserve(display.Around(c.at(s), 9))
	}
}

func (c *canvas) pointAtNearest(inView []world.Slot) {
	nearest := 11.0 // any further is out of reach
	for _, s := range inView {
		distance := c.Pointer.Sub(c.at(s)).Len()
		if s == c.m.selected {
			distance -= 3 // in a crush, the one that was just picked is the one meant
		}
		if distance < nearest {
			nearest, c.hot.Entity = distance, c.m.id(s)
		}
	}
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
		l.text = c.Shorten(l.owner, Small, longestName) + c.m.note(s, notes[s])
		c.labels.add(l)
	}
}

// note is what follows an entity's name: its event, or else why it looks as it does.
func (m *Moment) note(s world.Slot, event string) string {
	switch e := &m.World.Entities[s]; {
	case event != "":
		return ": " + event
	case m.observer != world.Nobody && e.Instance != m.World.Entities[m.observer].Instance:
		return " (another instance)"
	case e.Hidden:
		return " (hidden)"
	case m.relations[s] == held:
		return ": held by band"
	}
	return ""
}
