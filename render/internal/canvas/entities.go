package canvas

import (
	"image/color"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// relationStyles gives the fill and the colour of the marker for each Relation.
var relationStyles = [...]struct {
	fill   display.FillStyle
	colour color.NRGBA
}{
	view.Unseen:     {display.Hollow, assets.Muted},
	view.Seen:       {display.Filled, assets.Seen},
	view.HeldByBand: {display.Half, assets.Band},
}

func shapeOf(b *world.Body) display.Shape {
	if b.Player {
		return display.Round
	}
	return display.Diamond
}

// Markers shrink by one point each time the number of entities in view passes one of these
// counts. Above the last count, overlapping markers are also skipped.
const smallMarksAbove, smallerMarksAbove, dedupeMarksAbove = 150, 1500, 6000

func drawEntities(c *canvas) {
	var inView []world.Slot
	area := c.viewport.Inset(-10)
	for s := range c.snap.World.Bodies {
		if c.snap.Shows(&c.snap.World.Bodies[s]) && area.Contains(c.position(world.Slot(s))) {
			inView = append(inView, world.Slot(s))
		}
	}
	radius := 5.0
	for _, count := range []int{smallMarksAbove, smallerMarksAbove, dedupeMarksAbove} {
		if len(inView) > count {
			radius--
		}
	}
	var deduper *markerDeduper
	if len(inView) > dedupeMarksAbove {
		deduper = newMarkerDeduper(area)
	}

	sliceCm := c.SliceHeightCm()
	for _, s := range inView {
		b, r := &c.snap.World.Bodies[s], c.snap.Relations[s]
		at, l := c.position(s), relationStyles[r]
		if r == view.Unseen && len(inView) > smallMarksAbove {
			l.colour = assets.Faint // so that the seen entities stand out
		}
		if float64(b.Pos.Z) > sliceCm {
			l.colour = assets.Fade(l.colour, 0.35)
		}
		if s != c.snap.Observer && deduper.isFirst(at, r) {
			c.Mark(display.Mark{Shape: shapeOf(b), Style: l.fill, Radius: radius}, at, l.colour)
		}
	}
	drawHighlight(c, c.snap.Observer, display.Mark{Shape: display.Round, Radius: 7}, assets.Player)
	drawHighlight(c, c.snap.Selected, display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 12}, assets.Text)
	labelEntities(c, inView, radius)
	if c.Hovers(c.viewport) {
		pickNearest(c, inView)
	}
}

// drawHighlight draws an extra mark on an entity, if the entity is shown.
func drawHighlight(c *canvas, s world.Slot, mark display.Mark, colour color.NRGBA) {
	if s != world.Nobody && c.snap.Shows(&c.snap.World.Bodies[s]) {
		c.Mark(mark, c.position(s), colour)
		c.labels.reserve(display.Around(c.position(s), 9))
	}
}

func pickNearest(c *canvas, inView []world.Slot) {
	nearest := 11.0 // the pointer must be within this many points
	for _, s := range inView {
		distance := c.Pointer.Sub(c.position(s)).Len()
		if s == c.snap.Selected {
			distance -= 3 // in a dense crowd, prefer the entity that is already selected
		}
		if distance < nearest {
			nearest, c.Hit.Click = distance, view.PickEntity{ID: c.snap.ID(s)}
		}
	}
}

// labelEntities always labels the focused entities. It labels the others only while few are in
// view.
func labelEntities(c *canvas, inView []world.Slot, radius float64) {
	const fewSeen, few, many = 24, 14, 300
	notes := map[world.Slot]string{}
	for _, e := range c.snap.Events {
		notes[e.Subject] = e.Transition.String()
	}
	for _, s := range inView {
		r := c.snap.Relations[s]
		l := label{at: c.position(s), gap: radius + 2, owner: c.snap.ID(s), priority: prioritySeen, colour: assets.Text}
		if len(inView) <= many {
			c.labels.avoid(display.Around(l.at, radius))
		}
		switch {
		case s == c.snap.Observer || s == c.snap.Selected:
			l.gap, l.priority, l.bold = 12, priorityFocus, s == c.snap.Observer
		case s == c.snap.Subject:
			c.labels.reserve(display.Around(l.at, radius))
			l.priority = priorityFocus
		case c.toPoints(c.snap.World.Bodies[s].ExtentCm) > 15 && c.Layers[view.LayerExtents]:
			l.colour = assets.Extent
		case (r != view.Unseen || notes[s] != "") && c.snap.VisibleCount <= fewSeen && (len(inView) <= many || c.toPoints(c.snap.EnterCm) > minLabelledRadius):
		// An id that ends in a digit probably belongs to a generated crowd.
		case len(inView) <= few || len(inView) <= 4*few && strings.TrimRight(l.owner, "0123456789") == l.owner:
			l.priority, l.colour = priorityLow, assets.Muted
		default:
			continue
		}
		l.text = c.Truncate(l.owner, display.Small, maxNameWidth) + labelSuffix(c.snap, s, notes[s])
		c.labels.add(l)
	}
}

// labelSuffix returns the text after an entity's id: its event on this tick, or else the
// reason for its style.
func labelSuffix(snap *view.Snapshot, s world.Slot, event string) string {
	switch e := &snap.World.Entities[s]; {
	case event != "":
		return ": " + event
	case snap.Observer != world.Nobody && e.Instance != snap.World.Entities[snap.Observer].Instance:
		return " (another instance)"
	case e.Hidden:
		return " (hidden)"
	case snap.Relations[s] == view.HeldByBand:
		return ": held by band"
	}
	return ""
}
