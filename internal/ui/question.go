package ui

import (
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
)

// question is a sheet with a few answers, of which the first is the usual one.
type question struct {
	title, text string
	answers     []*action // help is each one's label
}

func (q *question) draw(a *app) {
	r := a.sheetCard(q.title, display.V(480, 160))
	a.paragraph(&r, q.text, 3, assets.Text)
	row := r.CutBottom(rowHeight)
	for i, answer := range q.answers {
		a.chip(a.last(&row, answer.help), answer.help, i == 0, &action{do: func(a *app) {
			a.overlay.show(nil)
			answer.do(a)
		}})
	}
}
