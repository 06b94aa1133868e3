package canvas

import (
	"cmp"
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
	if !c.NoSelectionRing {
		drawHighlight(c, c.snap.Selected, display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 12}, assets.Text)
	}
	if c.Layers[view.LayerTeams] && deduper == nil {
		drawBadges(c, inView, radius)
	}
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

// The counts up to which a kind of entity is labelled.
const fewSeen, fewPlayers, fewInView, manyInView = 24, 16, 14, 300

// playersAmong is the most entities in view among which a few players are all labelled.
var playersAmong = [...]int{view.Unseen: 30, view.Seen: manyInView, view.HeldByBand: manyInView}

// labelEntities always labels the focused entities. It labels the others only while few are in
// view.
func labelEntities(c *canvas, inView []world.Slot, radius float64) {
	events, notes, players := map[world.Slot]string{}, c.relevancyNotes(), 0
	if c.snap.Step > 0 { // everything enters on the first tick, so that is not worth a label
		for _, e := range c.snap.Events {
			events[e.Subject] = e.Transition.String()
		}
	}
	for _, s := range inView {
		if c.snap.World.Bodies[s].Player {
			players++
		}
	}
	roomy := len(inView) <= manyInView || c.toPoints(c.snap.EnterCm) > minLabelledRadius
	for _, s := range inView {
		l := label{at: c.position(s), gap: radius + 2, owner: c.snap.ID(s), priority: prioritySeen, colour: assets.Text, leader: len(inView) <= fewInView}
		if notes[s] != "" || c.snap.World.Entities[s].Team != "" {
			l.gap += 5 // for a frame or a badge
		}
		if len(inView) <= manyInView {
			c.labels.avoid(display.Around(l.at, l.gap-2))
		}
		switch {
		case s == c.snap.Observer || s == c.snap.Selected:
			l.gap, l.priority, l.bold, l.leader = 12, priorityFocus, s == c.snap.Observer, true
		case s == c.snap.Subject:
			c.labels.reserve(display.Around(l.at, radius))
			l.priority, l.leader = priorityFocus, true
		case c.snap.World.Bodies[s].Player && players <= fewPlayers && len(inView) <= playersAmong[c.snap.Relations[s]]:
			l.priority, l.leader = priorityPlayer, true
		case c.toPoints(c.snap.World.Bodies[s].ExtentCm) > 15 && c.Layers[view.LayerExtents]:
			l.colour = assets.Extent
		case notes[s] != "" && len(notes) <= fewSeen && roomy:
			l.leader = true
		case (c.snap.Relations[s] != view.Unseen || events[s] != "") && c.snap.VisibleCount <= fewSeen && roomy:
		// An id that ends in a digit probably belongs to a generated crowd.
		case len(inView) <= fewInView || len(inView) <= 4*fewInView && strings.TrimRight(l.owner, "0123456789") == l.owner:
			l.priority, l.colour = priorityLow, assets.Muted
		default:
			continue
		}
		l.text = c.Truncate(l.owner, display.Small, maxNameWidth) + labelSuffix(c.snap, s, events[s], cmp.Or(notes[s], c.heightNote(s)))
		c.labels.add(l)
	}
}

// labelSuffix returns the text after an entity's id: its event on this tick, or else the
// reason for its style, or else a note about a relevancy rule.
func labelSuffix(snap *view.Snapshot, s world.Slot, event, note string) string {
	switch e := &snap.World.Entities[s]; {
	case event != "":
		return ": " + event
	case snap.Observer != world.Nobody && e.Instance != snap.World.Entities[snap.Observer].Instance:
		return " (another instance)"
	case e.Hidden:
		return " (hidden)"
	case snap.Relations[s] == view.HeldByBand:
		return ": held by band"
	case note != "":
		return " (" + note + ")"
	}
	return ""
}
