package panel

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

const findingHeight = 58

const findingList view.ListID = "findings"

func findingRows(height float64) int {
	return max(int((height-widget.RowHeight+widget.Margin)/findingHeight), 1)
}

// firstFindingRow returns the index of the finding at the top of the list. Unless the user has
// scrolled, the list shows the page that holds the focused pair's open finding, or else the latest finding.
func firstFindingRow(s *view.Scene, rows int) int {
	begun := sort.Search(len(s.Findings), func(i int) bool { return s.Findings[i].From > s.Snapshot.Tick })
	current, focus := max(begun-1, 0), s.Snapshot.Focus
	for i := range s.Snapshot.Findings {
		if open := &s.Snapshot.Findings[i]; open.Observer == focus.Observer && open.Subject == focus.Subject {
			if at, listed := slices.BinarySearchFunc(s.Findings, open, (*oracle.Finding).Compare); listed {
				current = at
				break
			}
		}
	}
	first := current / rows * rows
	if row, ok := s.Scroll[findingList]; ok {
		first = row
	}
	return max(min(first, len(s.Findings)-rows), 0)
}

func drawFindingList(dc *widget.Context, r display.Rect) view.ScrollList {
	rows, total := findingRows(r.Height()), len(dc.Findings)
	first := firstFindingRow(dc.Scene, rows)
	last := min(first+rows, total)

	title, rightText := "Findings", ""
	if dc.Timeline.Only != "" {
		title += " of " + dc.Timeline.Only
	}
	if total > rows {
		rightText = fmt.Sprintf("%d–%d of %d", first+1, last, total)
	}
	dc.Heading(&r, title, rightText, display.Small, assets.Muted)
	if total == 0 {
		dc.Paragraph(r, explainNoFindings(dc))
	}
	for _, f := range dc.Findings[first:last] {
		drawFinding(dc, r.CutTop(findingHeight), f)
	}
	return view.ScrollList{List: findingList, First: first, RowsPerNotch: 1}
}

func explainNoFindings(dc *widget.Context) string {
	switch snap, unmet := dc.Snapshot, dc.Timeline.Unmet(); {
	case len(unmet) > 0:
		return "None, but an expectation fails" + dc.Hint(" (press N to go there)") + ". " + view.DescribeCheck(unmet[0])
	case !snap.Config.Oracle.Enabled && snap.Server == nil:
		return "The oracle is off, so nothing is checked."
	case snap.HasServerEvents:
		return "None. The server's events agree with the positions in its log."
	case snap.Sampled:
		return fmt.Sprintf("None so far. With this many entities, the brute-force check covers only %d players at a time.", oracle.SamplePlayers)
	default:
		return fmt.Sprintf("None. With strategy %s, every event in %s agrees with a brute-force check.",
			snap.Config.Ranges.Strategy.Title(), textfmt.Count(len(dc.Timeline.Steps), "tick"))
	}
}

func drawFinding(dc *widget.Context, r display.Rect, f *oracle.Finding) {
	card := display.R(r.Min.X-6, r.Min.Y+2, r.Width()+12, r.Height()-3)
	if dc.Hovers(card) {
		dc.PointAtFinding(f)
		dc.FillRounded(card, 4, assets.Lit)
	}
	if f.From <= dc.Snapshot.Tick && dc.Snapshot.Tick <= f.To {
		if focus := dc.Snapshot.Focus; f.Observer == focus.Observer && f.Subject == focus.Subject && !dc.Hovers(card) {
			dc.FillRounded(card, 4, assets.Raised)
		}
		dc.Fill(display.R(card.Min.X-1, card.Min.Y+4, 2, card.Height()-8), assets.Finding)
	}
	title := fmt.Sprintf("%s  %s  %s", dc.Snapshot.TimeOf(f.From), strings.TrimPrefix(strings.TrimPrefix(dc.Snapshot.FindingName(f), "range "), "reported "), f.Who())
	dc.Text(dc.Truncate(title, display.Body, r.Width()), r.Min.Add(display.V(0, 13)), display.Body, assets.Finding)
	cause := f.Cause
	if f.Tolerated {
		cause = "tolerated: " + cause
	}
	for i, line := range dc.Wrap(cause, display.Small, r.Width(), 2) {
		dc.Text(line, r.Min.Add(display.V(0, 30+15*float64(i))), display.Small, assets.Muted)
	}
}
