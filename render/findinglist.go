package render

import (
	"fmt"
	"sort"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

const findingHeight = 58

const findingList view.ListID = "findings"

func listed(height float64) int { return max(int((height-rowHeight+margin)/findingHeight), 1) }

func firstListed(s *view.Scene, rows int) int {
	begun := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].From > s.Snapshot.Tick })
	current, focus := max(begun-1, 0), s.Snapshot.Focus
	for i := current; i >= 0 && i < len(s.Findings) && s.Findings[i].From == s.Snapshot.Tick; i-- {
		if s.Findings[i].Observer == focus.Observer && s.Findings[i].Subject == focus.Subject {
			current = i
		}
	}
	first := current / rows * rows
	if row, ok := s.Scroll[findingList]; ok {
		first = row
	}
	return max(min(first, len(s.Findings)-rows), 0)
}

func (d *drawing) findings(r display.Rect) view.ScrollList {
	rows, total := listed(r.Height()), len(d.Findings)
	first := firstListed(d.Scene, rows)
	last := min(first+rows, total)

	title, aside := "Findings", ""
	if d.Timeline.Only != "" {
		title += " of " + d.Timeline.Only
	}
	if total > rows {
		aside = fmt.Sprintf("%d–%d of %d", first+1, last, total)
	}
	d.heading(&r, title, aside, display.Small, assets.Muted)
	if total == 0 {
		d.paragraph(r, d.noFindings())
	}
	for _, f := range d.Findings[first:last] {
		d.finding(r.CutTop(findingHeight), f)
	}
	return view.ScrollList{List: findingList, First: first, RowsPerNotch: 1}
}

func (d *drawing) noFindings() string {
	switch m, unmet := d.Snapshot, d.Timeline.Unmet(); {
	case len(unmet) > 0:
		c := unmet[0]
		return fmt.Sprintf("None, but on tick %d %s, and %s. N goes there.", c.Tick, view.DescribeExpectation(c.Observer, c.Sees, c.Subject), c.Failure)
	case !m.Config.Oracle.Enabled:
		return "The oracle is off, so nothing is checked."
	case m.HasServerEvents:
		return "None. The server's own events agree with its positions."
	case m.Sampled:
		return fmt.Sprintf("None so far. With this many entities, brute force follows %d players at a time.", oracle.SamplePlayers)
	default:
		return fmt.Sprintf("None. Under %s, brute force agrees with every event of %s.",
			m.Config.Ranges.Strategy.Title(), textfmt.Count(len(d.Timeline.Steps), "tick"))
	}
}

func (d *drawing) finding(r display.Rect, f *oracle.Finding) {
	card := display.R(r.Min.X-6, r.Min.Y+2, r.Width()+12, r.Height()-3)
	if d.over(card) {
		d.point(f)
		d.FillRounded(card, 4, assets.Lit)
	}
	if f.From <= d.Snapshot.Tick && d.Snapshot.Tick <= f.To {
		if focus := d.Snapshot.Focus; f.Observer == focus.Observer && f.Subject == focus.Subject && !d.over(card) {
			d.FillRounded(card, 4, assets.Raised)
		}
		d.Fill(display.R(card.Min.X-1, card.Min.Y+4, 2, card.Height()-8), assets.Finding)
	}
	title := fmt.Sprintf("%d  %s  %s", f.From, strings.TrimPrefix(strings.TrimPrefix(describe(f), "range "), "reported "), f.Who())
	d.Text(d.Truncate(title, display.Body, r.Width()), r.Min.Add(display.V(0, 13)), display.Body, assets.Finding)
	cause := f.Cause
	if f.Tolerated {
		cause = "tolerated: " + cause
	}
	for i, line := range d.Wrap(cause, display.Small, r.Width(), 2) {
		d.Text(line, r.Min.Add(display.V(0, 30+15*float64(i))), display.Small, assets.Muted)
	}
}

// point makes a finding the thing under the pointer.
func (d *drawing) point(f *oracle.Finding) {
	when := fmt.Sprint("tick ", f.From)
	switch {
	case !f.Healed:
		when += ", not healed"
	case f.Kind.Lasting():
		when += ", " + duration(f)
	}
	d.hit.Tip = fmt.Sprintf("%s: %s\n%s\n%s", describe(f), f.Who(), when, f.Cause)
	d.hit.Click = view.JumpToFinding(f)
}
