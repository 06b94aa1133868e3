package ui

import (
	"slices"

	"aoiviz/internal/assets"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
)

type helpSheet struct{}

func (helpSheet) draw(a *app) {
	rows := slices.Clone(pointerHelp)
	for _, action := range actions {
		if action.name != "" {
			rows = append(rows, [2]string{action.name, action.help})
		}
	}
	perColumn := (len(rows) + 1) / 2
	r := a.sheetCard("Mouse and keys", display.V(1000, float64(perColumn)*20+64))
	l := &a.list
	rowHeight := r.Height() / float64(perColumn)
	halves := []display.Rect{r.CutLeft(r.Width() * 0.52), r}
	for i, text := range rows {
		row := halves[i/perColumn].CutTop(rowHeight)
		key := row.CutLeft([]float64{118, 92}[i/perColumn])
		l.Text(text[0], display.V(key.Min.X, key.Centre().Y), render.Body, assets.Player)
		l.Text(l.Shorten(text[1], render.Body, row.Width()), display.V(row.Min.X, row.Centre().Y), render.Body, assets.Text)
	}
}
