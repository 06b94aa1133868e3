package render

import (
	"fmt"
	"image/color"
	"slices"
	"sort"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
)

const findingHeight = 58

// Tally sums up a run's findings in two words, and gives their colour.
func Tally(t *history.Timeline) (string, color.NRGBA) {
	count := t.FindingCount()
	fails := func(f oracle.Finding) bool { return !f.Tolerated }
	switch {
	case len(t.Unmet()) > 0 && count == 0:
		return fmt.Sprint(len(t.Unmet()), " unmet"), assets.Finding
	case count == 0:
		return textfmt.Count(count, "finding"), assets.Muted
	case slices.ContainsFunc(t.Open, fails) || slices.ContainsFunc(t.Ended, fails):
		return textfmt.Count(count, "finding"), assets.Finding
	}
	return fmt.Sprint(count, " tolerated"), assets.Text
}

// FirstListed returns the index of the finding at the top of the inspector.
func (s *Scene) FirstListed(layout Layout) int {
	return s.firstListed(listed(layout.Inspector.Height() - 2*margin - observerHeight - pairHeight(layout.Inspector) - 12))
}

func listed(height float64) int { return max(int((height-rowHeight+margin)/findingHeight), 1) }

func (s *Scene) firstListed(rows int) int {
	begun := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].From > s.Moment.Tick })
	current, focus := max(begun-1, 0), s.Moment.Focus
	for i := current; i >= 0 && i < len(s.Findings) && s.Findings[i].From == s.Moment.Tick; i-- {
		if s.Findings[i].Observer == focus.Observer && s.Findings[i].Subject == focus.Subject {
			current = i
		}
	}
	first := current / rows * rows
	if s.Scroll != nil {
		first = *s.Scroll
	}
	return max(min(first, len(s.Findings)-rows), 0)
}

func (d *drawing) findings(r display.Rect) {
	rows, total := listed(r.Height()), len(d.Findings)
	first := d.firstListed(rows)
	last := min(first+rows, total)

	title, aside := "Findings", ""
	if d.Timeline.Only != "" {
		title += " of " + d.Timeline.Only
	}
	if total > rows {
		aside = fmt.Sprintf("%d–%d of %d", first+1, last, total)
	}
	d.heading(&r, title, aside, Small, assets.Muted)
	if total == 0 {
		d.paragraph(r, d.noFindings())
	}
	for _, f := range d.Findings[first:last] {
		d.finding(r.CutTop(findingHeight), f)
	}
}

func (d *drawing) noFindings() string {
	switch m, unmet := d.Moment, d.Timeline.Unmet(); {
	case len(unmet) > 0:
		c := unmet[0]
		return fmt.Sprintf("None, but on tick %d %s, and %s. N goes there.", c.Tick, Must(c.Observer, c.Sees, c.Subject), c.Failure)
	case !m.Config.Oracle.Enabled:
		return "The oracle is off, so nothing is checked."
	case m.audited:
		return "None. The server's own events agree with its positions."
	case m.sampled:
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
		d.Rounded(card, 4, assets.Lit)
	}
	if f.From <= d.Moment.Tick && d.Moment.Tick <= f.To {
		if focus := d.Moment.Focus; f.Observer == focus.Observer && f.Subject == focus.Subject && !d.over(card) {
			d.Rounded(card, 4, assets.Raised)
		}
		d.Fill(display.R(card.Min.X-1, card.Min.Y+4, 2, card.Height()-8), assets.Finding)
	}
	title := fmt.Sprintf("%d  %s  %s", f.From, strings.TrimPrefix(strings.TrimPrefix(describe(f), "range "), "reported "), f.Who())
	d.Text(d.Shorten(title, Body, r.Width()), r.Min.Add(display.V(0, 13)), Body, assets.Finding)
	cause := f.Cause
	if f.Tolerated {
		cause = "tolerated: " + cause
	}
	for i, line := range d.Wrap(cause, Small, r.Width(), 2) {
		d.Text(line, r.Min.Add(display.V(0, 30+15*float64(i))), Small, assets.Muted)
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
	d.hot.Tip = fmt.Sprintf("%s: %s\n%s\n%s", describe(f), f.Who(), when, f.Cause)
	d.hot.Jump = JumpTo(f)
}
