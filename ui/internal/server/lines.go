package server

import (
	"fmt"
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
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
)

// lineList is the position of the list of a pair's lines in the log.
type lineList struct {
	scroll   widget.Scroll
	followed [2]int // the step and the version of the history that the list has been scrolled to
}

// drawLines lists the pair's lines of the log, wrapped so that they can be read whole. The list follows the playhead.
func (s *logState) drawLines(f *dock.Frame, r display.Rect, h *pairhistory.History) {
	const maxWrappedLines = 4
	l, list, snap, rows := f.List(), &s.pair.lines, f.Scene.Snapshot, h.Rows
	if len(rows) == 0 {
		drawMessage(f, r, "The server has logged no event for this pair.")
		return
	}
	head := r.CutTop(widget.ListRowHeight)
	f.ButtonRight(&head, "Copy lines", false, widget.Action{Help: "copy these lines, with their file and line numbers", Do: func() {
		s.copy(f.Input().Clipboard, formatRows(rows), textfmt.Count(len(rows), "line"))
	}})
	// With one file, its name is given once, above the lines.
	manyFiles := slices.ContainsFunc(rows, func(row document.RawRow) bool { return row.File != rows[0].File })
	f.Cell(head, textfmt.Either(manyFiles || rows[0].File == "", "In the log", filepath.Base(rows[0].File)), assets.Text)
	r.CutTop(widget.Gap)

	if now := [2]int{snap.Step, s.pair.version}; now != list.followed {
		list.followed = now
		list.scroll.Reveal(max(sort.Search(len(rows), func(i int) bool { return rows[i].Tick > snap.Tick })-1, 0))
	}
	numberWidth := l.TextWidth(place("", slices.MaxFunc(rows, func(a, b document.RawRow) int { return a.Line - b.Line }).Line), display.Small) + margin
	textWidth := r.Width() - numberWidth - widget.ScrollBarWidth - 2*widget.Gap
	longest := slices.MaxFunc(rows, func(a, b document.RawRow) int { return len(a.Text) - len(b.Text) })
	wrapped := max(len(l.Wrap(longest.Text, display.Small, textWidth, maxWrappedLines)), 1)
	height := float64(wrapped)*lineHeight + widget.Gap
	if manyFiles {
		height += lineHeight
	}
	for i, area := range list.scroll.Rows(f.Context, r, len(rows), height) {
		row, ink := rows[i], assets.Text
		if slices.ContainsFunc(h.Wrong, func(wrong oracle.Finding) bool { return wrong.From == row.Tick }) {
			ink = assets.Finding
		}
		s.drawLineButton(f, area, row)
		area = area.Inset(widget.Gap / 2)
		area.CutLeft(widget.Gap)
		if manyFiles {
			l.TextRow(filepath.Base(row.File), area.CutTop(lineHeight), display.Small, assets.Muted)
		}
		l.TextRow(place("", row.Line), new(area.CutLeft(numberWidth)).CutTop(lineHeight), display.Small, assets.Muted)
		for _, text := range l.Wrap(row.Text, display.Small, textWidth, wrapped) {
			l.TextRow(text, area.CutTop(lineHeight), display.Small, ink)
		}
	}
}

// drawLineButton draws what is under a line's text. The lines of the playhead's tick are highlighted.
func (s *logState) drawLineButton(f *dock.Frame, r display.Rect, row document.RawRow) {
	if row.Tick == f.Scene.Snapshot.Tick {
		f.List().FillRounded(r.Inset(1), 4, assets.Raised)
	}
	f.FlatButton(r, widget.Action{Help: row.Text, Do: func() { s.w.Playback().PauseAt(s.log.StepAt(row.Tick)) }})
	f.OnRightClick(r, func() []widget.Action {
		return []widget.Action{{Label: "Copy this line", Do: func() { s.copy(f.Input().Clipboard, formatRows([]document.RawRow{row}), "the line") }}}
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
