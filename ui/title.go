package ui

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// retitle sums the view up for task bars and screen readers.
func (a *app) retitle() {
	const mostRunes = 60
	m := a.view.Snapshot
	when := fmt.Sprint("tick ", m.Tick)
	if inside := min(a.shownInside(), m.WorkerSteps()); inside > 0 {
		when += fmt.Sprint(" step ", inside)
	}
	if a.mode == view.ModeSolver && a.job > 0 {
		when += fmt.Sprint(" job ", a.job)
	}
	if a.playing {
		when = textfmt.Either(a.tailing, "live", "playing")
	} else if m.Focus.Observer != "" {
		when += fmt.Sprintf(", %s sees %d", brief(m.Focus.Observer, mostRunes), m.VisibleCount)
	}
	tally, _ := a.view.FindingSummary()
	if rival := a.view.rivalSide; rival != nil {
		beside, _ := rival.FindingSummary()
		tally += fmt.Sprintf(", beside %s with %s", rival.Snapshot.Config.Ranges.Strategy.Title(), beside)
	}
	if failed := len(a.view.Timeline.Unmet()); failed > 0 && len(a.view.Findings) > 0 {
		tally += fmt.Sprint(", ", failed, " unmet")
	}
	if a.dirty() {
		tally += ", unsaved"
	}
	title := fmt.Sprintf("%s: %s, %s, %s - aoiviz", brief(a.view.doc.Title, mostRunes), m.Config.Ranges.Strategy.Title(), when, tally)
	if a.starting() {
		title = brief(a.doc.Title, mostRunes) + ": starting - aoiviz"
	}
	if title != a.title {
		a.title = title
		ebiten.SetWindowTitle(title)
	}
}

// brief makes a name from a file fit for what package display does not draw.
func brief(name string, mostRunes int) string {
	if short := fmt.Sprintf("%.*s", mostRunes, name); len(short) < len(name) {
		name = short + "…"
	}
	return textfmt.Sanitize(name)
}
