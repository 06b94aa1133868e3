package view

import (
	"fmt"
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
)

// RunView is one run at one tick: a Snapshot of that tick, and the run's timeline so far.
type RunView struct {
	Snapshot *Snapshot
	Timeline history.Timeline
	Findings []*oracle.Finding // the Timeline's findings, in order
}

// CaptureRun copies the tick that the cursor of h is at. If only is not empty, the
// timeline is filtered to the entity with that id.
func CaptureRun(h *history.History, focus Focus, only string) RunView {
	return RunView{Snapshot: Capture(h, focus)}.WithTimeline(h, only)
}

// WithTimeline returns s with as much of the timeline as h has now.
func (s RunView) WithTimeline(h *history.History, only string) RunView {
	s.Timeline = h.Timeline(only)
	s.Findings = s.Timeline.Findings()
	return s
}

// FindingSummary returns a count such as "3 findings", and the colour to draw it in.
func (s RunView) FindingSummary() (string, color.NRGBA) {
	t := &s.Timeline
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
