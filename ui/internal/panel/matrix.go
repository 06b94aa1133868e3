package panel

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Matrix is the panel that shows who sees whom on this tick, with a row for each observer and a
// column for each subject. It draws only the cells that are in view.
type Matrix struct {
	rows, columns widget.Scroll
	revealed      [2]string // the observer and the subject that were last scrolled to
	wholeTeam     bool      // a new expectation is for the observer's whole team
}

// The sizes of the matrix, in points.
const (
	matrixCell       = 14
	matrixNameWidth  = 70
	matrixLetter     = 11 // the height of one letter of a subject's name, which is written downwards
	matrixLetters    = 5
	matrixHeadHeight = matrixCell + matrixLetters*matrixLetter + widget.Gap
)

// Shown implements [dock.Panel].
func (p *Matrix) Shown(w *workspace.Workspace) bool {
	return w.ShowsMatrix() && w.Snapshot().Matrix != nil
}

// Draw implements [dock.Panel].
func (p *Matrix) Draw(f *dock.Frame, r display.Rect) {
	l, w, snap := f.List(), f.Workspace, f.Scene.Snapshot
	r = display.Rect{Min: r.Min.Add(display.V(Margin, widget.Gap)), Max: r.Max.Sub(display.V(widget.Gap, widget.Gap))}
	title := r.CutTop(widget.ListRowHeight)
	closeButton := f.FlatButton(title.CutRight(22), widget.Action{Help: "close the matrix", Do: func() { w.SetMatrix(false) }})
	l.TextCentred("×", closeButton.Centre(), display.Heading, assets.Muted)
	l.TextRow(fmt.Sprint("Who sees whom on tick ", snap.Tick), title, display.Heading, assets.Text)
	if len(snap.Matrix.Rows) == 0 {
		f.Paragraph(&r, "There is no player on this tick, and only players observe.", 2, assets.Muted)
		return
	}
	if footer := r.CutBottom(2*widget.ListRowHeight + widget.Gap); w.Editor().Editable() && w.Selection().Focus().Subject != "" {
		p.drawPinControls(f, footer)
	} else {
		footer.CutTop(widget.Gap)
		f.Paragraph(&footer, "A disc means that the row's player sees the column's entity. Click a cell for why.", 2, assets.Muted)
	}
	p.revealSelection(w.Selection().Focus(), snap)
	p.drawGrid(f, r)
}

// revealSelection scrolls to the selected pair, once after each change of selection.
func (p *Matrix) revealSelection(focus view.Focus, snap *view.Snapshot) {
	if pair := [2]string{focus.Observer, focus.Subject}; pair != p.revealed {
		p.revealed = pair
		if i := slices.IndexFunc(snap.Matrix.Rows, func(r view.MatrixRow) bool { return r.Observer != world.Nobody && snap.ID(r.Observer) == pair[0] }); i >= 0 {
			p.rows.Reveal(i)
		}
		if i := slices.IndexFunc(snap.Matrix.Columns, func(s world.Slot) bool { return snap.ID(s) == pair[1] }); i >= 0 {
			p.columns.Reveal(i)
		}
	}
}

func (p *Matrix) drawGrid(f *dock.Frame, r display.Rect) {
	l, snap, focus := f.List(), f.Scene.Snapshot, f.Workspace.Selection().Focus()
	rowArea, columnArea := r, r
	rowArea.CutTop(matrixHeadHeight)
	rowArea.CutBottom(widget.ScrollBarWidth)
	columnArea.CutLeft(matrixNameWidth)
	columnArea.CutRight(widget.ScrollBarWidth)

	width := min(max(math.Floor(columnArea.Width()/float64(len(snap.Matrix.Columns))), matrixCell), 2*matrixCell)

	// The wheel scrolls the rows, or the columns with Shift. The later Scroll takes the wheel where the two overlap.
	var rows, columns iter.Seq2[int, display.Rect]
	layOut := []func(){
		func() { columns = p.columns.Columns(f.Context, columnArea, len(snap.Matrix.Columns), width) },
		func() { rows = p.rows.Rows(f.Context, rowArea, len(snap.Matrix.Rows), matrixCell) },
	}
	if f.Input().Shift {
		slices.Reverse(layOut)
	}
	for _, do := range layOut {
		do()
	}

	drawColumnHeads(f, columns)
	checks := slices.DeleteFunc(slices.Clone(f.Scene.Timeline.Checks), func(c explain.Check) bool { return snap.Tick < c.Tick || snap.Tick > c.Last() })
	first := true
	for i, area := range rows {
		row := snap.Matrix.Rows[i]
		if first && row.Observer != world.Nobody && row.Team != "" { // its heading is out of view
			l.TextRow(teamName(row.Team), display.R(area.Min.X, area.Min.Y-matrixCell, matrixNameWidth, matrixCell), display.Small, assets.Player)
		}
		if first = false; row.Observer == world.Nobody {
			l.Fill(area, assets.Raised)
			l.TextRow(teamName(row.Team), area, display.Small, assets.Player)
			continue
		}
		id := snap.ID(row.Observer)
		if id == focus.Observer {
			l.Fill(area, assets.Fade(assets.Player, 0.16))
		}
		name := f.FlatButton(cutLeft(area, matrixNameWidth), widget.Action{
			Help: fmt.Sprintf("%s sees %s", id, textfmt.Count(len(row.Sees), "subject")), Do: func() { f.Workspace.Selection().SelectObserver(id) },
		})
		l.TextRow(id, name, display.Small, assets.Text)
		for j, column := range columns {
			drawMatrixCell(f, column.Intersect(area), row, snap.Matrix.Columns[j], checks)
		}
	}
}

func cutLeft(r display.Rect, width float64) display.Rect { return r.CutLeft(width) }

func teamName(team string) string { return textfmt.Either(team == "", "no team", "team "+team) }

// drawColumnHeads writes each subject's name, and each team's name above its columns.
func drawColumnHeads(f *dock.Frame, columns iter.Seq2[int, display.Rect]) {
	l, snap := f.List(), f.Scene.Snapshot
	var team string
	var band display.Rect // above the columns of that team
	endBand := func() {
		name := []rune(team) // an ellipsis would leave no room for the name
		for len(name) > 0 && l.TextWidth(string(name), display.Small) > band.Width()-3 {
			name = name[:min(len(name)-1, int(band.Width()))]
		}
		l.Text(string(name), display.V(band.Min.X+3, band.Centre().Y), display.Small, assets.Player)
	}
	for j, column := range columns {
		e := &snap.World.Entities[snap.Matrix.Columns[j]]
		if e.ID == f.Workspace.Selection().Focus().Subject {
			l.Fill(column, assets.Fade(assets.Player, 0.16))
		}
		if band.Empty() || e.Team != team {
			endBand()
			l.Fill(cutLeft(column, 1), assets.Lit)
			team, band = e.Team, display.R(column.Min.X, column.Min.Y, 0, matrixCell)
		}
		band.Max.X = column.Max.X
		head := column.CutTop(matrixHeadHeight)
		f.Hotspot(head, widget.Action{Help: e.ID + ", " + teamName(e.Team), Do: func() { f.Workspace.Selection().SelectSubject(e.ID) }})
		head.CutTop(matrixCell)
		for _, letter := range abbreviate(e.ID, matrixLetters) {
			l.TextCentred(string(letter), head.CutTop(matrixLetter).Centre(), display.Small, assets.Text)
		}
	}
	endBand()
}

// abbreviate shortens an id, and keeps the number at its end: "healer12" becomes "hea12".
func abbreviate(id string, length int) []rune {
	letters := []rune(id)
	if len(letters) <= length {
		return letters
	}
	digits := min(len(letters)-len([]rune(strings.TrimRightFunc(id, unicode.IsDigit))), length-1)
	return append(letters[:length-digits], letters[len(letters)-digits:]...)
}

// drawMatrixCell draws a dot if the pair is visible, and a frame if one of the checks applies to the pair.
func drawMatrixCell(f *dock.Frame, cell display.Rect, row view.MatrixRow, subject world.Slot, checks []explain.Check) {
	l, snap := f.List(), f.Scene.Snapshot
	if subject == row.Observer {
		l.Line(display.Around(cell.Centre(), 3).Min, display.Around(cell.Centre(), 3).Max, display.Pen{Color: assets.Faint, Width: 1})
		return
	}
	pair := view.JumpTo{Tick: snap.Tick, Observer: snap.ID(row.Observer), Subject: snap.ID(subject)}
	sees := slices.Contains(row.Sees, subject)
	tip := pair.Observer + textfmt.Either(sees, " sees ", " does not see ") + pair.Subject + "."
	expected, unmet := false, false
	for _, c := range checks {
		if c.Subject == pair.Subject && c.Field == "" && (c.Observer == pair.Observer || c.Team != "" && c.Team == row.Team) {
			expected, unmet, tip = true, unmet || c.Sees != sees, tip+"\n"+view.DescribeCheck(c)
		}
	}
	f.FlatButton(cell, widget.Action{Help: tip, Do: func() { f.Workspace.JumpTo(pair) }})
	if sees {
		l.Mark(display.Mark{Shape: display.Round, Radius: 3.5}, cell.Centre(), assets.Seen)
	} else {
		l.Fill(display.Around(cell.Centre(), 1), assets.Lit)
	}
	switch {
	case unmet:
		l.Mark(display.Mark{Shape: display.Diamond, Style: display.Hollow, Radius: 7}, cell.Centre(), assets.Finding)
	case expected:
		l.Outline(display.Around(cell.Centre(), 5.5).Corners(), display.Pen{Color: assets.Text, Width: 1})
	}
}
