package ui

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
)

// question is a sheet with a few answers besides Cancel. Enter gives the first.
type question struct {
	title, text string
	answers     []*action
}

func (q *question) accept(a *app) { closingSheet(q.answers[0]).do(a) }

func (q *question) draw(a *app) {
	r := a.sheetCard(q.title, display.V(480, 160))
	a.paragraph(&r, q.text, 3, assets.Text)
	row := r.CutBottom(rowHeight)
	for i, answer := range q.answers {
		a.chipAtRight(&row, answer.label, i == 0, closingSheet(answer))
	}
	a.chipAtRight(&row, "Cancel", false, dismiss)
}
