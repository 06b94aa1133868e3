package canvas

import (
	"fmt"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// drawClient draws what the client believes over the true state, and returns a caption that
// counts the differences.
func drawClient(c *canvas) string {
	model := c.snap.Client
	if model == nil {
		return "There is no client to show. Select a player, and set net.enabled to true."
	}
	const maxSquares = 40 // with more beliefs than this, a wrong position gets only a dotted line
	position := c.snap.Config.Interest.Fields.Index(world.PositionField)
	known, behind, extra := map[world.Slot]bool{}, 0, 0
	for _, b := range model.Beliefs {
		at := c.Camera.ToScreen(b.Pos, c.viewport)
		slot, granted := model.Slots[b.Serial]
		granted = granted && c.snap.World.Entities[slot].Generation == b.Generation
		known[slot] = known[slot] || granted
		text, colour := "", assets.Text
		switch {
		case !granted:
			extra, text = extra+1, "client still has "+b.ID
		case b.Known.Has(position) && b.Pos != c.snap.World.Bodies[slot].Pos:
			behind++
			text = fmt.Sprintf("client has %s here, at v%d", b.ID, b.Version)
			c.Line(at, c.position(slot), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 2, Gap: 3})
		default:
			colour = assets.Fade(colour, 0.3) // the belief is correct, so it is drawn faintly
		}
		if b.Known.Has(position) && (!granted || len(model.Beliefs) <= maxSquares || b.ID == c.snap.Focus.Subject) {
			if !granted && c.Hovers(display.Around(at, 8)) {
				c.Hit.Click = view.PickEntity{ID: b.ID}
			}
			c.Outline(display.Around(at, 8).Corners(), display.Pen{Color: colour, Width: 1})
			if text != "" && (len(model.Beliefs) <= 8 || b.ID == c.snap.Focus.Subject) {
				c.labels.add(label{at: at, gap: 9, sides: []side{south, west, east, north}, priority: priorityPair, colour: assets.Text, text: text})
			}
		}
	}
	drawUnknownFields(c)
	lacking := 0
	for s, r := range c.snap.Relations {
		if slot := world.Slot(s); r != view.Unseen && !known[slot] {
			lacking++
			c.Circle(c.position(slot), 9, display.Pen{Color: assets.Text, Width: 1, Dash: 2, Gap: 2})
		}
	}
	parts := []string{fmt.Sprintf("%s's %sclient knows of %d other %s (□)",
		c.snap.Focus.Observer, textfmt.Either(model.Connected, "", "offline "), len(model.Beliefs), textfmt.Either(len(model.Beliefs) == 1, "entity", "entities"))}
	for _, part := range []struct {
		count int
		what  string
	}{{behind, "at an old position"}, {extra, "that it should have dropped"}, {len(model.Unknown), "with unknown fields (?)"}, {lacking, "not received yet (dotted)"}} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.what))
		}
	}
	return strings.Join(parts, ", ") + "."
}

// drawUnknownFields marks each entity that the client has without some of its fields.
func drawUnknownFields(c *canvas) {
	const maxNamed = 8 // with more such entities than this, only the selected one has its fields named
	model := c.snap.Client
	for _, b := range model.Beliefs {
		unknown := model.Unknown[b.Serial]
		if unknown == 0 {
			continue
		}
		text := "?"
		if len(model.Unknown) <= maxNamed || b.ID == c.snap.Focus.Subject {
			text = "? " + strings.Join(c.snap.Config.Interest.Fields.Names(unknown), ", ") + " unknown"
		}
		at := c.position(model.Slots[b.Serial])
		c.labels.add(label{at: at, gap: 9, sides: []side{south, west, east, north}, priority: priorityPair, colour: assets.Text, text: text})
	}
}
