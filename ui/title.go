package ui

import (
	"fmt"

	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/panel"
)

// title summarises what the window shows, for task bars and screen readers.
func (a *app) title() string {
	const maxRunes = 60
	w := a.current()
	name := panel.Abbreviate(w.Editor().Document().Title, maxRunes)
	if w.Session().Starting() {
		return name + ": starting - aoiviz"
	}
	scene := w.Scene()
	snapshot := scene.Snapshot
	position := snapshot.When(snapshot.Tick)
	if step := scene.StepsTaken(); step > 0 {
		position += fmt.Sprint(" step ", step)
	}
	if scene.Mode == view.ModeSolver && scene.SolverJob > 0 {
		position += fmt.Sprint(" job ", scene.SolverJob)
	}
	if scene.Playing {
		position = textfmt.Either(w.Playback().Following(), "live", "playing")
	} else if observer := snapshot.Focus.Observer; observer != "" {
		position += fmt.Sprintf(", %s sees %d", panel.Abbreviate(observer, maxRunes), snapshot.VisibleCount)
	}
	summary, _ := scene.FindingSummary()
	if other := scene.Comparison; other != nil {
		otherSummary, _ := other.FindingSummary()
		summary += fmt.Sprintf(", beside %s with %s", other.Snapshot.Config.Ranges.Strategy.Title(), otherSummary)
	}
	if unmet := len(scene.Timeline.Unmet()); unmet > 0 && len(scene.Findings) > 0 {
		summary += fmt.Sprint(", ", unmet, " unmet")
	}
	if w.Editor().Dirty() {
		summary += ", unsaved"
	}
	source := textfmt.Either(snapshot.Server != nil, "the server", snapshot.Config.Ranges.Strategy.Title())
	return fmt.Sprintf("%s: %s, %s, %s - aoiviz", name, source, position, summary)
}
