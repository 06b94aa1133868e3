package render

import (
	"image/color"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// look is the mark and colour of each relation.
var look = [...]struct {
	body display.FillStyle
	ink  color.NRGBA
}{
	view.Unseen:     {display.Hollow, assets.Muted},
	view.Seen:       {display.Filled, assets.Seen},
	view.HeldByBand: {display.Half, assets.Band},
}

func formOf(b *world.Body) display.Shape {
	if b.Player {
		return display.Round
	}
	return display.Diamond
}

// Past each of these counts in view, marks are a point smaller.
const crowd, throng, multitude = 150, 1500, 6000

func (c *canvas) entities() {
	var inView []world.Slot
	area := c.viewport.Inset(-10)
	for s := range c.m.World.Bodies {
		if c.m.Shows(&c.m.World.Bodies[s]) && area.Contains(c.at(world.Slot(s))) {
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

	sliceCm := c.SliceHeightCm()
	for _, s := range inView {
		b, r := &c.m.World.Bodies[s], c.m.Relations[s]
		at, l := c.at(s), look[r]
		if r == view.Unseen && len(inView) > crowd {
			l.ink = assets.Faint // so that those who are seen stand out
		}
		if float64(b.Pos.Z) > sliceCm {
			l.ink = assets.Fade(l.ink, 0.35)
		}
		if s != c.m.Observer && thinning.passes(at, r) {
			c.Mark(display.Mark{Shape: formOf(b), Style: l.body, Radius: radius}, at, l.ink)
		}
	}
	c.single(c.m.Observer, display.Mark{Shape: display.Round, Radius: 7}, assets.Player)
	c.single(c.m.Selected, display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 12}, assets.Text)
	c.name(inView, radius)
	if c.over(c.viewport) {
		c.pointAtNearest(inView)
	}
}

// single marks one entity out, if it is shown.
func (c *canvas) single(s world.Slot, mark display.Mark, ink color.NRGBA) {
	if s != world.Nobody && c.m.Shows(&c.m.World.Bodies[s]) {
		c.Mark(mark, c.at(s), ink)
		c.labels.reserve(display.Around(c.at(s), 9))
	}
}

func (c *canvas) pointAtNearest(inView []world.Slot) {
	nearest := 11.0 // any further is out of reach
	for _, s := range inView {
		distance := c.Pointer.Sub(c.at(s)).Len()
		if s == c.m.Selected {
			distance -= 3 // in a crush, the one that was just picked is the one meant
		}
		if distance < nearest {
			nearest, c.hit.Click = distance, view.PickEntity{ID: c.m.ID(s)}
		}
	}
}

// name labels the entities that matter, and the rest while there are few.
func (c *canvas) name(inView []world.Slot, radius float64) {
	const fewSeen, few, many = 24, 14, 300
	notes := map[world.Slot]string{}
	for _, e := range c.m.Events {
		notes[e.Subject] = e.Transition.String()
	}
	for _, s := range inView {
		r := c.m.Relations[s]
		l := label{at: c.at(s), gap: radius + 2, owner: c.m.ID(s), priority: forSeen, ink: assets.Text}
		if len(inView) <= many {
			c.labels.avoid(display.Around(l.at, radius))
		}
		switch {
		case s == c.m.Observer || s == c.m.Selected:
			l.gap, l.priority, l.bold = 12, forFocus, s == c.m.Observer
		case s == c.m.Subject:
			c.labels.reserve(display.Around(l.at, radius))
			l.priority = forFocus
		case c.points(c.m.World.Bodies[s].ExtentCm) > 15 && c.Layers[view.LayerExtents]:
			l.ink = assets.Extent
		case (r != view.Unseen || notes[s] != "") && c.m.VisibleCount <= fewSeen && (len(inView) <= many || c.points(c.m.EnterCm) > legibleRing):
		// A name that ends in a digit is most likely one of a crowd.
		case len(inView) <= few || len(inView) <= 4*few && strings.TrimRight(l.owner, "0123456789") == l.owner:
			l.priority, l.ink = forRest, assets.Muted
		default:
			continue
		}
		l.text = c.Truncate(l.owner, display.Small, longestName) + note(c.m, s, notes[s])
		c.labels.add(l)
	}
}

// note is what follows an entity's name: its event, or else why it looks as it does.
func note(m *view.Snapshot, s world.Slot, event string) string {
	switch e := &m.World.Entities[s]; {
	case event != "":
		return ": " + event
	case m.Observer != world.Nobody && e.Instance != m.World.Entities[m.Observer].Instance:
		return " (another instance)"
	case e.Hidden:
		return " (hidden)"
	case m.Relations[s] == view.HeldByBand:
		return ": held by band"
	}
	return ""
}
