package render

import (
	"image/color"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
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
