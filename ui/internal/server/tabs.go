package server

import (
	"context"
	"errors"
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// The space round a panel's contents, and the height of a line of small text, in points.
const margin, lineHeight = 8, 16

// The tabs of the SidePanel, and of the BottomPanel.
const (
	incidentsTab, eventsTab = iota, iota
	entitiesTab, pairTab
	boundaryTab, _
	notesTab, _
)

// tab is one page of a panel.
type tab struct {
	name, help string
	draw       func(*dock.Frame, display.Rect)
}

// drawTabs draws the names of the tabs at the left of a row, and cuts them from it.
func drawTabs(f *dock.Frame, row *display.Rect, tabs []tab, current *int) {
	const maxWidth = 150
	l := f.List()
	l.Fill(new(*row).CutBottom(1), assets.Raised)
	row.CutLeft(widget.Gap)
	for i, t := range tabs {
		name, ink := l.Truncate(t.name, display.Body, maxWidth), assets.Muted
		r := row.CutLeft(math.Round(l.TextWidth(name, display.Body)) + 12)
		f.FlatButton(r.Inset(2), widget.Action{Help: t.help, Do: func() { *current = i }})
		if i == *current {
			ink = assets.Text
			l.Fill(display.R(r.Min.X+3, r.Max.Y-2, r.Width()-6, 2), assets.Player)
		}
		l.TextCentred(name, r.Centre(), display.Body, ink)
	}
}

// SidePanel has the lists of incidents and entities, the scatter of events, and the notes on the file.
type SidePanel struct {
	Logs  *Logs
	Notes func() string
}

// Shown implements [dock.Panel].
func (SidePanel) Shown(w *workspace.Workspace) bool { return w.ShowsServer() }

// Draw implements [dock.Panel].
func (p SidePanel) Draw(f *dock.Frame, r display.Rect) {
	s := p.Logs.current()
	tabs := []tab{
		incidentsTab: {"Incidents", "the server's faults, each with its findings", s.drawIncidents},
		entitiesTab:  {"Entities", "every id in the log", s.drawEntities},
		boundaryTab:  {"Boundary", "where the server fired Enter and Leave, over the rule", s.drawBoundary},
		notesTab:     {"Log", "how the file was read", func(f *dock.Frame, r display.Rect) { s.drawNotes(f, r, p.Notes()) }},
	}
	drawTabs(f, new(r.CutTop(widget.RowHeight+2)), tabs, &s.sideTab)
	tabs[s.sideTab].draw(f, r.Inset(margin))
}

func (s *logState) drawNotes(f *dock.Frame, r display.Rect, text string) {
	const maxLines = 500
	lines := f.List().Wrap(text, display.Small, r.Width()-margin, maxLines)
	for i, row := range s.notes.Rows(f.Context, r, len(lines), lineHeight) {
		f.List().TextRow(lines[i], row, display.Small, assets.Text)
	}
}

// BottomPanel has the event table, and the history of the selected pair.
type BottomPanel struct {
	Logs        *Logs
	CopyFinding widget.Action
}

// Shown implements [dock.Panel].
func (BottomPanel) Shown(w *workspace.Workspace) bool { return w.ShowsServer() }

// Draw implements [dock.Panel].
func (p BottomPanel) Draw(f *dock.Frame, r display.Rect) {
	s := p.Logs.current()
	f.List().Fill(new(r).CutTop(1), assets.Raised)
	tabs := []tab{
		eventsTab: {"Events", "the server's events at the playhead", s.drawEvents},
		pairTab:   {"Pair", "one pair's distance over time, and its lines in the log", s.drawPair},
	}
	if pair := s.pair.selected; pair.subject != "" {
		tabs[pairTab].name = "Pair " + pair.String()
	}
	row := r.CutTop(widget.RowHeight + 2)
	drawTabs(f, &row, tabs, &s.bottomTab)
	if row = row.Inset(3); s.bottomTab == eventsTab {
		s.drawEventFilters(f, row)
	} else {
		s.drawPairTools(f, row, p.CopyFinding)
	}
	r.CutLeft(widget.Gap)
	r.CutRight(widget.Gap)
	tabs[s.bottomTab].draw(f, r)
}

// drawParagraph draws small wrapped text, and cuts it from the top of r. If the text has more
// than maxLines, the tooltip has all of it.
func drawParagraph(f *dock.Frame, r *display.Rect, text string, maxLines int, ink color.NRGBA) {
	l := f.List()
	lines := l.Wrap(text, display.Small, r.Width(), maxLines)
	area := r.CutTop(float64(len(lines)) * lineHeight)
	if len(l.Wrap(text, display.Small, area.Width(), maxLines+1)) > maxLines {
		f.Hotspot(area, widget.Action{Help: text})
	}
	for _, line := range lines {
		l.TextRow(line, area.CutTop(lineHeight), display.Small, ink)
	}
}

// drawMessage fills a tab that has nothing else to show.
func drawMessage(f *dock.Frame, r display.Rect, text string) {
	drawParagraph(f, &r, text, max(int(r.Height()/lineHeight), 1), assets.Muted)
}

// hasAudit reports whether there is an audit. If there is none, it says why in r.
func (s *logState) hasAudit(f *dock.Frame, r display.Rect) bool {
	switch err := s.audit.err; {
	case s.audit.value != nil && !s.rule.pending():
		return true
	case errors.Is(err, context.Canceled):
		f.ButtonLeft(new(r.CutTop(widget.RowHeight)), "Audit the log again", false, widget.Action{Do: func() { s.audit.ready, s.audit.err = false, nil }})
	case err != nil:
		drawMessage(f, r, err.Error())
	default:
		drawMessage(f, r, "Auditing the log…")
	}
	return false
}
