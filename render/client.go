package render

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// client is a copy of what the observer's client knows, and of its tick's mail.
type client struct {
	connected bool
	beliefs   []replication.Belief // those that are Alive
	receipts  []replication.Receipt
	events    []replication.Change // the durable ones that arrived
	bytes     int
	names     map[int32]string // by Serial
	slots     map[int32]world.Slot
}

func captureClient(e *engine.Engine, player world.Slot) *client {
	model := e.Client(player)
	if model == nil {
		return nil
	}
	f := e.Frame()
	self := f.World.Entities[player].Serial
	c := &client{connected: model.Connected, names: map[int32]string{}, slots: map[int32]world.Slot{}}
	for _, b := range model.Beliefs {
		c.names[b.Serial] = b.ID
		if b.Alive && b.Serial != self {
			c.beliefs = append(c.beliefs, b)
		}
	}
	for _, s := range append(slices.Clone(e.Visible(player)), player) {
		c.names[f.World.Entities[s].Serial] = f.ID(s)
		c.slots[f.World.Entities[s].Serial] = s
	}
	for _, r := range f.Net.Receipts {
		if r.Client == self {
			c.receipts = append(c.receipts, r)
		}
	}
	for _, change := range f.Net.Changes {
		if change.Client == f.ID(player) && (change.Kind == replication.Rewarded || change.Kind == replication.Fought) {
			c.events = append(c.events, change)
		}
	}
	if i := slices.IndexFunc(f.Net.Sent, func(t replication.Transmission) bool { return t.Client == self }); i >= 0 {
		c.bytes = len(f.Net.Sent[i].Bytes)
	}
	return c
}

// clientBelief draws what the client believes over the truth, and sums it up.
func (c *canvas) clientBelief() string {
	model := c.m.client
	if model == nil {
		return "There is no client to show: it needs an observer, and the net switched on."
	}
	const mostSquares = 40 // past this, one that is out of place gets a trail and no square
	position := c.m.Config.Interest.Fields.Index(world.PositionField)
	known, behind, extra := map[world.Slot]bool{}, 0, 0
	for _, b := range model.beliefs {
		at := c.Camera.Screen(b.Pos, c.view)
		slot, granted := model.slots[b.Serial]
		granted = granted && c.m.World.Entities[slot].Generation == b.Generation
		known[slot] = known[slot] || granted
		text, ink := "", assets.Text
		switch {
		case !granted:
			extra, text = extra+1, "client still has "+b.ID
		case b.Known.Has(position) && b.Pos != c.m.World.Bodies[slot].Pos:
			behind++
			text = fmt.Sprintf("client has %s here, at v%d", b.ID, b.Version)
			c.Line(at, c.at(slot), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 2, Gap: 3})
		default:
			ink = assets.Fade(ink, 0.3) // right, so it need not stand out
		}
		if b.Known.Has(position) && (!granted || len(model.beliefs) <= mostSquares || b.ID == c.m.Focus.Subject) {
			if !granted && c.over(display.Around(at, 8)) {
				c.hot.Entity = b.ID
			}
			c.Outline(display.Around(at, 8).Corners(), display.Pen{Color: ink, Width: 1})
			if text != "" && (len(model.beliefs) <= 8 || b.ID == c.m.Focus.Subject) {
				c.labels.add(label{at: at, gap: 9, sides: []side{south, west, east, north}, priority: forPair, ink: assets.Text, text: text})
			}
		}
	}
	lacking := 0
	for s, r := range c.m.relations {
		if slot := world.Slot(s); r != unseen && !known[slot] {
			lacking++
			c.Circle(c.at(slot), 9, display.Pen{Color: assets.Text, Width: 1, Dash: 2, Gap: 2})
		}
	}
	parts := []string{fmt.Sprintf("%s's %sclient knows of %s (□)",
		c.m.Focus.Observer, textfmt.Either(model.connected, "", "offline "), textfmt.Count(len(model.beliefs), "other"))}
	for _, part := range []struct {
		count int
		what  string
	}{{behind, "out of place"}, {extra, "that it should not"}, {lacking, "yet to arrive (dotted)"}} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.what))
		}
	}
	return strings.Join(parts, ", ") + "."
}
