package render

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
)

var fateInks = [...]color.NRGBA{
	replication.Sent: assets.Muted, replication.Held: assets.Band, replication.Lost: assets.Extent,
	replication.Buffered: assets.Band, replication.Stale: assets.Extent, replication.Applied: assets.Seen,
}

// mail lists this tick's messages to the observer's client, each with its fates.
func (d *drawing) mail(r display.Rect) (scroll view.ScrollList) {
	// The ID includes the tick, so that each tick's list starts at the top.
	scroll = view.ScrollList{List: view.ListID(fmt.Sprint("messages of tick ", d.Snapshot.Tick)), RowsPerNotch: 3}
	model := d.Snapshot.Client
	if model == nil {
		d.row(&r, "No client", display.Heading, assets.Muted)
		return scroll
	}
	d.heading(&r, fmt.Sprintf("To %s's client on tick %d", d.Snapshot.Focus.Observer, d.Snapshot.Tick), textfmt.Count(model.Bytes, "byte"), display.Small, assets.Muted)

	type letter struct {
		replication.Receipt
		fates []replication.Fate
	}
	var letters []letter
	index := map[replication.Receipt]int{}
	for _, receipt := range model.Receipts {
		fate := receipt.Fate
		receipt.Fate = 0
		if _, seen := index[receipt]; !seen {
			index[receipt] = len(letters)
			letters = append(letters, letter{Receipt: receipt})
		}
		letters[index[receipt]].fates = append(letters[index[receipt]].fates, fate)
	}
	// If not all fit, the subject's come first, and then those with a story.
	dull := func(l letter) int {
		switch {
		case model.Names[l.Serial] == d.Snapshot.Focus.Subject:
			return 0
		case slices.ContainsFunc(l.fates, func(f replication.Fate) bool { return f >= replication.Lost && f != replication.Applied }):
			return 1
		}
		return 2
	}
	const height = 17
	for _, e := range model.Events[:min(len(model.Events), 2)] {
		text := "reward: " + e.Text
		if e.Kind == replication.Fought {
			text = fmt.Sprintf("combat: %s (%s)", e.Text, cmp.Or(e.Subject, "the other is hidden, and not named"))
		}
		d.line(r.CutTop(height), text, display.Small, assets.Door)
	}
	rows := int(r.Height() / height)
	if len(letters) > rows {
		slices.SortStableFunc(letters, func(a, b letter) int { return dull(a) - dull(b) })
		rows--
		scroll.First = max(min(d.Scroll[scroll.List], len(letters)-rows), 0)
		letters = letters[scroll.First:]
	}
	for _, l := range letters[:min(rows, len(letters))] {
		row := r.CutTop(height)
		y := row.Centre().Y
		d.Text(d.Truncate(model.Names[l.Serial], display.Small, 110), display.V(row.Min.X, y), display.Small, assets.Text)
		d.Text(describeMessage(l.Receipt), display.V(row.Min.X+118, y), display.Small, assets.Muted)
		x := row.Min.X + 272
		for _, fate := range l.fates {
			x = d.Text(fate.String(), display.V(x, y), display.Small, fateInks[fate]) + 10
		}
	}
	if len(letters) > rows {
		d.Text(fmt.Sprint("and ", len(letters)-rows, " more; the wheel scrolls"), r.Min.Add(display.V(0, height/2)), display.Small, assets.Muted)
	} else if len(letters) == 0 {
		d.paragraph(r, "Nothing was sent, and nothing arrived.")
	}
	return scroll
}

func describeMessage(r replication.Receipt) string {
	if r.Kind > replication.Delete {
		return fmt.Sprint(r.Kind, " #", r.Version)
	}
	return strings.TrimSuffix(fmt.Sprintf("%v, gen %d v%d", r.Kind, r.Generation, r.Version), " v0")
}
