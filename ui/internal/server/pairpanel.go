package server

import (
	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view/plot"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// PairPanel has the history of the selected pair: what went wrong, a plot, and the pair's lines in the log.
type PairPanel struct {
	Logs        *Logs
	CopyFinding widget.Action
	HidesLists  func() bool // reports whether the ListsPanel has given way to this panel
}

// Shown implements [dock.Panel].
func (p PairPanel) Shown(w *workspace.Workspace) bool {
	return w.ShowsServer() && p.Logs.current().pair.selected != (pair{})
}

// Draw implements [dock.Panel].
func (p PairPanel) Draw(f *dock.Frame, r display.Rect) {
	s := p.Logs.current()
	h := s.shownHistory()
	r = r.Inset(margin)
	buttons := r.CutTop(widget.ListRowHeight)
	if p.HidesLists() {
		f.ButtonLeft(&buttons, "← "+tabs[s.tab].name, false, widget.Action{Help: "go back to the rule, the incidents and the entities", Do: func() { s.pair.reading = false }})
	} else {
		f.ButtonLeft(&buttons, "Close", false, widget.Action{Help: "deselect the subject", Key: "Esc", Do: s.w.Selection().ClearSubject})
	}
	if h != nil && len(h.Wrong) > 0 {
		f.ButtonRight(&buttons, p.CopyFinding.Label, false, p.CopyFinding)
	}
	r.CutTop(widget.Gap)
	f.List().TextRow(s.pair.selected.String(), r.CutTop(widget.RowHeight), display.Heading, assets.Text)
	switch {
	case h != nil:
		s.drawHistory(f, r, h)
	case s.pair.history.err != nil:
		drawMessage(f, r, s.pair.history.err.Error())
	default:
		drawMessage(f, r, "Following the pair through the log…")
	}
}

func (s *logState) drawHistory(f *dock.Frame, r display.Rect, h *pairhistory.History) {
	const plotShare, maxPlotHeight = 0.25, 260
	plotHeight := min(plotShare*r.Height(), maxPlotHeight)
	s.drawFinding(f, &r, h)
	r.CutTop(margin)
	s.drawPlot(f, r.CutTop(plotHeight), h)
	for key := plot.PairKey; len(key) > 0 && !r.Empty(); {
		key = plot.DrawKey(f.List(), r.CutTop(lineHeight+2), key)
	}
	r.CutTop(margin)
	s.drawLines(f, r, h)
}

// findingAt returns the last finding that has begun by a tick, or else the first finding.
func findingAt(findings []oracle.Finding, tick world.Tick) *oracle.Finding {
	found := &findings[0]
	for i := range findings {
		if findings[i].From <= tick {
			found = &findings[i]
		}
	}
	return found
}

// drawFinding describes the pair's finding at the playhead, and cuts the text from the top of r.
func (s *logState) drawFinding(f *dock.Frame, r *display.Rect, h *pairhistory.History) {
	snap, lines := f.Scene.Snapshot, max(int(r.Height()/160), 2)
	switch {
	case s.audit.value == nil:
		drawParagraph(f, r, "The log has not been audited yet.", lines, assets.Muted)
	case len(h.Wrong) == 0:
		drawParagraph(f, r, "In the time that the plot shows, the server follows the rule for this pair, within the grace for late events.", lines, assets.Muted)
	default:
		wrong := findingAt(h.Wrong, snap.Tick)
		when := textfmt.Either(wrong.Kind.Lasting(), "from "+snap.When(wrong.From)+", "+snap.FindingDuration(wrong), s.log.At(wrong.From))
		drawParagraph(f, r, snap.FindingName(wrong)+" "+when, lines, assets.Finding)
		drawParagraph(f, r, wrong.Cause+".", lines, assets.Text)
		if in := s.audit.value.incidentOf[wrong.Serial]; in != nil {
			r.CutTop(widget.Gap)
			drawParagraph(f, r, "Incident: "+in.Summary+".", lines, assets.Text)
			drawParagraph(f, r, widget.Advice(in.Advice), lines, assets.Muted)
		}
	}
}
