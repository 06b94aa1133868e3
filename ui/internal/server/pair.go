package server

import (
	"context"

	"aoiviz/engine/oracle"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/workspace"
)

// pair is an observer and a subject, by id.
type pair struct{ observer, subject string }

func (p pair) String() string { return p.observer + " → " + p.subject }

func pairOf(f *oracle.Finding) pair { return pair{f.Observer, f.Subject} }

// selectedPair returns the zero pair unless the user has chosen a subject.
func selectedPair(w *workspace.Workspace) pair {
	if f := w.Selection().Focus(); f.Observer != "" && f.Subject != "" && f.Observer != f.Subject {
		return pair{f.Observer, f.Subject}
	}
	return pair{}
}

// pairView is the history of the selected pair.
type pairView struct {
	selected pair
	history  job[pairKey, pairRevision, *pairhistory.History]
	version  int // of history
	lines    lineList

	dragged      bool         // the present gesture has moved an entity
	reading      bool         // the user has turned from the lists to the history
	areaAtChange display.Rect // of the map when reading began; empty once the map has changed
}

func (v *pairView) startReading(w *workspace.Workspace) {
	v.reading, v.areaAtChange = true, w.Viewport().Area()
}

// ReadsPair reports whether the selected pair's history matters more to the user now than the lists.
func (l *Logs) ReadsPair() bool { return l.current().pair.reading }

// selectPair makes a jump, and leaves the user in the panel that asked for it.
func (s *logState) selectPair(to view.JumpTo) {
	s.w.JumpTo(to)
	s.pair.selected = selectedPair(s.w)
}

// readPair makes a jump, and shows the history of its pair.
func (s *logState) readPair(to view.JumpTo) {
	s.selectPair(to)
	s.pair.startReading(s.w)
}

type pairKey struct {
	log *document.Document
	pair
}

type pairRevision struct {
	first, last int // steps
	audit       *auditResult
}

// followSelection takes the selected pair. It waits for the end of a click or a drag, so that no
// panel comes or goes under the pointer.
func (v *pairView) followSelection(w *workspace.Workspace, activity workspace.Activity) {
	if activity.Dragging {
		v.dragged = v.dragged || activity.MovingEntity
		return
	}
	if selected := selectedPair(w); selected != v.selected {
		if v.selected = selected; !v.dragged { // a drag selects its entity, but does not ask for its history
			v.startReading(w)
		}
	}
	v.dragged, v.reading = false, v.reading && v.selected != (pair{})
	if v.reading && !v.areaAtChange.Empty() && v.areaAtChange != w.Viewport().Area() { // the history may have covered the pair
		v.areaAtChange = display.Rect{}
		w.RevealPair()
	}
}

// updatePair traces the selected pair. In a long log, the history covers the steps near the playhead.
func (s *logState) updatePair() {
	const pageSteps = 500
	v := &s.pair
	if v.selected == (pair{}) {
		v.history.stop()
		return
	}
	log, page := s.log, s.w.Playback().Step()/pageSteps
	query := pairhistory.Query{Observer: v.selected.observer, Subject: v.selected.subject, First: (page - 1) * pageSteps, Last: min((page+2)*pageSteps, log.Steps()) - 1}
	if s.audit.value != nil {
		query.Findings = s.audit.value.findings
	}
	if v.history.want(pairKey{log, v.selected}, pairRevision{query.First, query.Last, s.audit.value}, func(ctx context.Context, _ func(int, int)) (*pairhistory.History, error) {
		h, err := pairhistory.Trace(ctx, log, query)
		if err == nil && len(h.Rows) == 0 { // a recording or a server program has events, but no text
			for _, m := range h.Marks {
				h.Rows = append(h.Rows, document.RawRow{File: m.File, Line: m.Line, Tick: m.Tick, Text: log.When(m.Tick) + ": " + eventKinds[m.Kind]})
			}
		}
		return h, err
	}) {
		v.version++
	}
}

// shownHistory returns the history of the selected pair, or nil.
func (s *logState) shownHistory() *pairhistory.History {
	if v := &s.pair; v.selected != (pair{}) && v.history.key.pair == v.selected {
		return v.history.value
	}
	return nil
}
