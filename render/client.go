package render

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/replication/wire"
	"aoiviz/engine/world"
	"aoiviz/internal/words"
	"aoiviz/render/display"
)

// client is a copy of what the observer's client knows, and of its tick's mail.
type client struct {
	connected bool
	beliefs   []replication.Belief // those that are Alive
	receipts  []replication.Receipt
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
		if c.names[b.Serial] = b.ID; b.Alive && b.Serial != self {
			c.beliefs = append(c.beliefs, b)
		}
	}
	for _, s := range append(slices.Clone(e.Visible(player)), player) {
		c.names[f.World.Entities[s].Serial], c.slots[f.World.Entities[s].Serial] = f.ID(s), s
	}
	for _, r := range f.Net.Receipts {
		if r.Client == self {
			c.receipts = append(c.receipts, r)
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
			behind, text = behind+1, fmt.Sprintf("client has %s here, at v%d", b.ID, b.Version)
			c.Line(at, c.at(slot), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 2, Gap: 3})
		default:
			ink = assets.Fade(ink, 0.3) // right, so it need not stand out
		}
		if b.Known.Has(position) {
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
	state := ""
	if !model.connected {
		state = ", offline,"
	}
	return fmt.Sprintf("%s's client%s knows of %s (squares): %d out of place, %d that it should not. It has yet to hear of %d (dotted rings).",
		c.m.Focus.Observer, state, words.Count(len(model.beliefs), "other"), behind, extra, lacking)
}

var fateInks = [...]color.NRGBA{
	replication.Sent: assets.Muted, replication.Held: assets.Band, replication.Lost: assets.Extent,
	replication.Buffered: assets.Band, replication.Stale: assets.Extent, replication.Applied: assets.Seen,
}

// mail lists this tick's messages to the observer's client, each with its fates.
func (d *drawing) mail(r display.Rect) {
	model := d.Moment.client
	if model == nil {
		d.row(&r, "No client", Heading, assets.Muted)
		return
	}
	d.heading(&r, fmt.Sprintf("To %s's client on tick %d", d.Moment.Focus.Observer, d.Moment.Tick), words.Count(model.bytes, "byte"), Small, assets.Muted)

	type letter struct {
		replication.Receipt
		fates []replication.Fate
	}
	var letters []letter
	index := map[replication.Receipt]int{}
	for _, receipt := range model.receipts {
		fate := receipt.Fate
		receipt.Fate = 0
		if _, seen := index[receipt]; !seen {
			index[receipt], letters = len(letters), append(letters, letter{Receipt: receipt})
		}
		letters[index[receipt]].fates = append(letters[index[receipt]].fates, fate)
	}
	// If not all fit, the subject's come first, and then those with a story.
	dull := func(l letter) int {
		switch {
		case model.names[l.Serial] == d.Moment.Focus.Subject:
			return 0
		case slices.ContainsFunc(l.fates, func(f replication.Fate) bool { return f != replication.Sent && f != replication.Applied }):
			return 1
		}
		return 2
	}
	const height = 17
	rows := int(r.Height() / height)
	if len(letters) > rows {
		slices.SortStableFunc(letters, func(a, b letter) int { return dull(a) - dull(b) })
		rows--
	}
	for _, l := range letters[:min(rows, len(letters))] {
		row := r.CutTop(height)
		y := row.Centre().Y
		d.Text(d.Shorten(model.names[l.Serial], Small, 110), display.V(row.Min.X, y), Small, assets.Text)
		d.Text(describeMessage(l.Receipt), display.V(row.Min.X+118, y), Small, assets.Muted)
		x := row.Min.X + 272
		for _, fate := range l.fates {
			x = d.Text(fate.String(), display.V(x, y), Small, fateInks[fate]) + 10
		}
	}
	if len(letters) > rows {
		d.Text(fmt.Sprint("and ", len(letters)-rows, " more"), r.Min.Add(display.V(0, height/2)), Small, assets.Muted)
	} else if len(letters) == 0 {
		d.paragraph(r, "Nothing was sent, and nothing arrived.")
	}
}

func describeMessage(r replication.Receipt) string {
	if r.Kind > wire.Delete {
		return fmt.Sprint(r.Kind, " #", r.Version)
	}
	return strings.TrimSuffix(fmt.Sprintf("%v, gen %d v%d", r.Kind, r.Generation, r.Version), " v0")
}
