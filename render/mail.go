package render

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"aoiviz/engine/replication"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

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
	d.heading(&r, fmt.Sprintf("To %s's client on tick %d", d.Moment.Focus.Observer, d.Moment.Tick), textfmt.Count(model.bytes, "byte"), Small, assets.Muted)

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
			index[receipt] = len(letters)
			letters = append(letters, letter{Receipt: receipt})
		}
		letters[index[receipt]].fates = append(letters[index[receipt]].fates, fate)
	}
	// If not all fit, the subject's come first, and then those with a story.
	dull := func(l letter) int {
		switch {
		case model.names[l.Serial] == d.Moment.Focus.Subject:
			return 0
		case slices.ContainsFunc(l.fates, func(f replication.Fate) bool { return f >= replication.Lost && f != replication.Applied }):
			return 1
		}
		return 2
	}
	const height = 17
	for _, e := range model.events[:min(len(model.events), 2)] {
		text := "reward: " + e.Text
		if e.Kind == replication.Fought {
			text = fmt.Sprintf("combat: %s (%s)", e.Text, cmp.Or(e.Subject, "the other is hidden, and not named"))
		}
		d.line(r.CutTop(height), text, Small, assets.Door)
	}
	rows := int(r.Height() / height)
	if len(letters) > rows {
		slices.SortStableFunc(letters, func(a, b letter) int { return dull(a) - dull(b) })
		rows--
		letters = letters[min(d.MailScroll, len(letters)-rows):]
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
		d.Text(fmt.Sprint("and ", len(letters)-rows, " more; the wheel scrolls"), r.Min.Add(display.V(0, height/2)), Small, assets.Muted)
	} else if len(letters) == 0 {
		d.paragraph(r, "Nothing was sent, and nothing arrived.")
	}
}

func describeMessage(r replication.Receipt) string {
	if r.Kind > replication.Delete {
		return fmt.Sprint(r.Kind, " #", r.Version)
	}
	return strings.TrimSuffix(fmt.Sprintf("%v, gen %d v%d", r.Kind, r.Generation, r.Version), " v0")
}
