package server

import (
	"context"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view/plot"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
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
	lines    widget.Table
	version  int    // of history
	followed [2]int // the step and the version that lines has been scrolled to
}

type pairKey struct {
	log *document.Document
	pair
}

type pairRevision struct {
	first, last int // steps
	audit       *auditResult
}

// updatePair follows the selection. In a long log, the history covers the steps near the playhead.
func (s *logState) updatePair() {
	const pageSteps = 500
	v := &s.pair
	if selected := selectedPair(s.w); selected != v.selected {
		if v.selected = selected; selected != (pair{}) {
			s.bottomTab = pairTab
		} else {
			s.bottomTab = eventsTab
		}
	}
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

func (s *logState) drawPairTools(f *dock.Frame, row display.Rect, copyFinding widget.Action) {
	h := s.shownHistory()
	if h == nil {
		return
	}
	if len(h.Rows) > 0 {
		f.ButtonRight(&row, "Copy lines", false, widget.Action{Help: "copy these lines, with their file and line numbers", Do: func() {
			s.copy(f.Input().Clipboard, formatRows(h.Rows), textfmt.Count(len(h.Rows), "line"))
		}})
	}
	if len(h.Wrong) > 0 {
		f.ButtonRight(&row, copyFinding.Label, false, copyFinding)
	}
	row.CutLeft(margin)
	plot.DrawKey(f.List(), row, plot.PairKey)
}

func (s *logState) drawPair(f *dock.Frame, r display.Rect) {
	switch h := s.shownHistory(); {
	case s.pair.selected == (pair{}):
		drawMessage(f, r.Inset(margin), "Pick an incident, a finding or an event. Or click a player on the map, and then Ctrl-click another entity.")
	case h != nil:
		r.CutTop(widget.Gap)
		s.drawPlot(f, r.CutLeft(0.42*r.Width()), h)
		s.drawLines(f, r, h)
	case s.pair.history.err != nil:
		drawMessage(f, r.Inset(margin), s.pair.history.err.Error())
	default:
		drawMessage(f, r.Inset(margin), "Following the pair through the log…")
	}
}

// drawLines lists the pair's lines of the log. The list follows the playhead.
func (s *logState) drawLines(f *dock.Frame, r display.Rect, h *pairhistory.History) {
	v, snap, rows := &s.pair, f.Scene.Snapshot, h.Rows
	if len(rows) == 0 {
		drawMessage(f, r.Inset(margin), "The server has logged no event for this pair.")
		return
	}
	if now := [2]int{snap.Step, v.version}; now != v.followed {
		v.followed = now
		if picked, ok := v.lines.Selected(); !ok || picked >= len(rows) || rows[picked].Tick != snap.Tick {
			v.lines.Select(max(sort.Search(len(rows), func(i int) bool { return rows[i].Tick > snap.Tick })-1, 0))
		}
	}
	// With one file, its name is given once, above the lines.
	title, where := "text", func(i int) string { return place(rows[i].File, rows[i].Line) }
	if file := rows[0].File; !slices.ContainsFunc(rows, func(row document.RawRow) bool { return row.File != file }) {
		title, where = textfmt.Either(file == "", "event", filepath.Base(file)), func(i int) string { return place("", rows[i].Line) }
	}
	width := min(max(f.List().TextWidth(where(len(rows)-1), display.Body), 28)+10, r.Width()/2)
	v.lines.Draw(f.Context, r, widget.TableData{
		Rows: len(rows), Version: v.version,
		Columns: []widget.Column{
			{Title: "line", Width: width, Text: where, Compare: func(a, b int) int { return a - b }},
			{Title: title, Text: func(i int) string { return rows[i].Text }},
		},
		Pick: func(i int) { s.w.Playback().PauseAt(s.log.StepAt(rows[i].Tick)) },
		Menu: func(i int) []widget.Action {
			return []widget.Action{{Label: "Copy this line", Do: func() { s.copy(f.Input().Clipboard, formatRows(rows[i:i+1]), "the line") }}}
		},
		Ink: func(i int) color.NRGBA {
			if slices.ContainsFunc(h.Wrong, func(wrong oracle.Finding) bool { return wrong.From == rows[i].Tick }) {
				return assets.Finding
			}
			return assets.Text
		},
	})
}

// formatRows writes lines of a log as grep does: file, line number and text.
func formatRows(rows []document.RawRow) string {
	var text strings.Builder
	for _, row := range rows {
		if where := place(row.File, row.Line); where != "" {
			fmt.Fprint(&text, textfmt.Sanitize(where), ": ")
		}
		fmt.Fprintln(&text, textfmt.Sanitize(row.Text))
	}
	return text.String()
}
