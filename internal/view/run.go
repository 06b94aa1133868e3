package view

import (
	"fmt"
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
)

// RunView is one run at one tick: a Snapshot of that tick, and the run's timeline so far.
type RunView struct {
	Snapshot *Snapshot
	Timeline history.Timeline
	Findings []*oracle.Finding // the Timeline's findings, in order

	unjudged  bool // see WithoutRule
	tolerated int  // how many of the Findings are tolerated
}

// CaptureRun copies the tick that the cursor of h is at. If only is not empty, the
// timeline is filtered to the entity with that id.
func CaptureRun(h *history.History, focus Focus, only string) RunView {
	return RunView{Snapshot: Capture(h, focus)}.WithTimeline(h, only)
}

// WithTimeline returns s with as much of the timeline as h has now.
func (s RunView) WithTimeline(h *history.History, only string) RunView {
	s.Timeline = h.Timeline(only)
	s.Findings, s.tolerated = s.Timeline.Findings(), 0
	for _, f := range s.Findings {
		if f.Tolerated {
			s.tolerated++
		}
	}
	return s
}

// WithoutRule returns s with no findings and no rule, for a log whose rule is not known yet.
func (s RunView) WithoutRule() RunView {
	snap := *s.Snapshot
	snap.Findings, snap.Server = nil, &ServerState{}
	snap.Relevancy = Relevancy{Viewpoints: []world.Slot{snap.Observer}, Viewpoint: snap.Observer}
	snap.Relations = slices.Clone(snap.Relations)
	for i, relation := range snap.Relations {
		if relation == HeldByBand {
			snap.Relations[i] = Seen
		}
	}
	s.Snapshot, s.Findings, s.unjudged = &snap, nil, true
	return s
}

// Final returns a finding of the Snapshot as the timeline last saw it. A server's ghost is
// within the grace on its first ticks, so only its final form says whether it is tolerated.
func (s RunView) Final(f *oracle.Finding) *oracle.Finding {
	if i, found := slices.BinarySearchFunc(s.Findings, f, (*oracle.Finding).Compare); found {
		return s.Findings[i]
	}
	return f
}

// FindingSummary returns a count such as "3 findings", and the colour to draw it in.
func (s RunView) FindingSummary() (string, color.NRGBA) {
	t := &s.Timeline
	count := t.FindingCount()
	switch {
	case s.unjudged:
		return "no rule yet", assets.Muted
	case len(t.Unmet()) > 0 && count == 0:
		return fmt.Sprint(len(t.Unmet()), " unmet"), assets.Finding
	case count == 0:
		return textfmt.Count(count, "finding"), assets.Muted
	case s.tolerated < len(s.Findings) && s.Snapshot.Server != nil: // an audit counts only the findings that fail
		return textfmt.Count(count-s.tolerated, "finding"), assets.Finding
	case s.tolerated < len(s.Findings):
		return textfmt.Count(count, "finding"), assets.Finding
	}
	return fmt.Sprint(count, " tolerated"), assets.Text
}
