package panel

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/replication"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

var fateColours = [...]color.NRGBA{
	replication.Sent: assets.Muted, replication.Held: assets.Band, replication.Lost: assets.Extent,
	replication.Buffered: assets.Band, replication.Stale: assets.Extent, replication.Applied: assets.Seen,
}

// drawMessageLog lists this tick's messages to the observer's client, and what happened to
// each message.
func drawMessageLog(dc *widget.Context, r display.Rect) (scroll view.ScrollList) {
	// The ID includes the tick, so that each tick's list starts at the top.
	scroll = view.ScrollList{List: view.ListID(fmt.Sprint("messages of tick ", dc.Snapshot.Tick)), RowsPerNotch: 3}
	model := dc.Snapshot.Client
	if model == nil {
		dc.Row(&r, "No client", display.Heading, assets.Muted)
		return scroll
	}
	dc.Heading(&r, fmt.Sprintf("To %s's client on tick %d", dc.Snapshot.Focus.Observer, dc.Snapshot.Tick), textfmt.Bytes(model.Bytes), display.Small, assets.Muted)

	type message struct {
		replication.Receipt
		fates []replication.Fate
	}
	var messages []message
	index := map[replication.Receipt]int{}
	for _, receipt := range model.Receipts {
		fate := receipt.Fate
		receipt.Fate = 0
		if _, seen := index[receipt]; !seen {
			index[receipt] = len(messages)
			messages = append(messages, message{Receipt: receipt})
		}
		messages[index[receipt]].fates = append(messages[index[receipt]].fates, fate)
	}
	// If the messages do not all fit, the subject's come first, and then any that were lost,
	// buffered or stale.
	rank := func(m message) int {
		switch {
		case model.Names[m.Serial] == dc.Snapshot.Focus.Subject:
			return 0
		case slices.ContainsFunc(m.fates, func(f replication.Fate) bool { return f >= replication.Lost && f != replication.Applied }):
			return 1
		}
		return 2
	}
	const height = 17
	for _, e := range model.Events[:min(len(model.Events), 2)] {
		text := "reward: " + e.Text
		if e.Kind == replication.Fought {
			text = fmt.Sprintf("combat: %s (%s)", e.Text, cmp.Or(e.Subject, "the other entity is hidden, so it is not named"))
		}
		dc.Label(r.CutTop(height), text, display.Small, assets.Door)
	}
	rows := int(r.Height() / height)
	if len(messages) > rows {
		slices.SortStableFunc(messages, func(a, b message) int { return rank(a) - rank(b) })
		rows--
		scroll.First = max(min(dc.Scroll[scroll.List], len(messages)-rows), 0)
		messages = messages[scroll.First:]
	}
	for _, m := range messages[:min(rows, len(messages))] {
		row := r.CutTop(height)
		y := row.Centre().Y
		dc.Text(dc.Truncate(model.Names[m.Serial], display.Small, 110), display.V(row.Min.X, y), display.Small, assets.Text)
		dc.Text(describeMessage(m.Receipt), display.V(row.Min.X+118, y), display.Small, assets.Muted)
		x := row.Min.X + 272
		for _, fate := range m.fates {
			x = dc.Text(fate.String(), display.V(x, y), display.Small, fateColours[fate]) + 10
		}
	}
	if len(messages) > rows {
		dc.Text(fmt.Sprint("and ", len(messages)-rows, " more; scroll to see them"), r.Min.Add(display.V(0, height/2)), display.Small, assets.Muted)
	} else if len(messages) == 0 {
		dc.Paragraph(r, "Nothing was sent, and nothing arrived.")
	}
	return scroll
}

func describeMessage(r replication.Receipt) string {
	if r.Kind > replication.Delete {
		return fmt.Sprint(r.Kind, " #", r.Version)
	}
	return strings.TrimSuffix(fmt.Sprintf("%v, gen %d v%d", r.Kind, r.Generation, r.Version), " v0")
}
