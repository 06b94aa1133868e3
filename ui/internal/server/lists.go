package server

import (
	"context"
	"errors"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// tab is a page of the ListsPanel.
type tab int

const (
	incidentsTab tab = iota
	entitiesTab
	boundaryTab
	notesTab
)

var tabs = [...]struct{ name, help string }{
	incidentsTab: {"Incidents", "the server's faults, each with its findings"},
	entitiesTab:  {"Entities", "every id in the log"},
	boundaryTab:  {"Boundary", "where the server fired Enter and Leave, over the rule"},
	notesTab:     {"Log", "how the file was read"},
}

func (s *logState) drawTabs(f *dock.Frame, row display.Rect) {
	l := f.List()
	l.Fill(new(row).CutBottom(1), assets.Raised)
	row.CutLeft(widget.Gap)
	for i, t := range tabs {
		r, ink := row.CutLeft(math.Round(l.TextWidth(t.name, display.Body))+12), assets.Muted
		f.FlatButton(r.Inset(2), widget.Action{Help: t.help, Do: func() { s.tab = tab(i) }})
		if tab(i) == s.tab {
			ink = assets.Text
			l.Fill(display.R(r.Min.X+3, r.Max.Y-2, r.Width()-6, 2), assets.Player)
		}
		l.TextCentred(t.name, r.Centre(), display.Body, ink)
	}
}

// ListsPanel has the lists of incidents and entities, the scatter of events, and the notes on the file.
type ListsPanel struct {
	Logs  *Logs
	Notes func() string
}

// Shown implements [dock.Panel].
func (ListsPanel) Shown(w *workspace.Workspace) bool { return w.ShowsServer() }

// Draw implements [dock.Panel].
func (p ListsPanel) Draw(f *dock.Frame, r display.Rect) {
	s := p.Logs.current()
	s.drawTabs(f, r.CutTop(widget.RowHeight+2))
	switch r = r.Inset(margin); s.tab {
	case incidentsTab:
		s.drawIncidents(f, r)
	case entitiesTab:
		s.drawEntities(f, r)
	case boundaryTab:
		s.drawBoundary(f, r)
	case notesTab:
		s.drawNotes(f, r, p.Notes())
	}
}

func (s *logState) drawNotes(f *dock.Frame, r display.Rect, text string) {
	const maxLines = 500
	lines := f.List().Wrap(text, display.Small, r.Width()-margin, maxLines)
	for i, row := range s.notes.Rows(f.Context, r, len(lines), lineHeight) {
		f.List().TextRow(lines[i], row, display.Small, assets.Text)
	}
}

// hasAudit reports whether there is an audit. If there is none, it says why in r.
func (s *logState) hasAudit(f *dock.Frame, r display.Rect) bool {
	switch err := s.audit.err; {
	case s.rule.pending():
		drawMessage(f, r, "The audit will start when the rule is known.")
	case s.audit.value != nil:
		return true
	case errors.Is(err, context.Canceled):
		drawParagraph(f, &r, "The audit was cancelled.", 1, assets.Muted)
		r.CutTop(widget.Gap)
		f.ButtonLeft(new(r.CutTop(widget.RowHeight)), "Audit the log again", false, widget.Action{Do: func() { s.audit.ready, s.audit.err = false, nil }})
	case err != nil:
		drawMessage(f, r, widget.Advice(err.Error()))
	default:
		drawMessage(f, r, "Auditing the log…")
	}
	return false
}
