package ui

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/render"
	"aoiviz/render/display"
	"aoiviz/replays/bundled"
)

// menuSheet lists what has been opened or found, and the bundled scenarios.
type menuSheet struct{}

func (menuSheet) draw(a *app) {
	var entries [][2]string // name and label
	for _, w := range a.shelf {
		if !slices.Contains(bundled.Names(), w.doc.Name) {
			entries = append(entries, [2]string{w.doc.Name, w.doc.Title})
		}
	}
	for _, name := range bundled.Names() {
		entries = append(entries, [2]string{name, name})
	}
	r := display.R(8, a.layout.Bar.Max.Y+2, 280, float64(len(entries))*rowHeight+8)
	a.card(r, assets.Faint)
	r = r.Inset(4)
	for _, entry := range entries {
		row, ink := a.flat(r.CutTop(rowHeight), &action{do: func(a *app) {
			a.overlay.show(nil)
			a.visit(entry[0])
		}}), assets.Text
		if entry[0] == a.doc.Name {
			ink = assets.Player
			a.list.Mark(display.Mark{Form: display.Round, Radius: 3}, display.V(row.Min.X+11, row.Centre().Y), ink)
		}
		a.list.Text(a.list.Shorten(entry[1], render.Body, row.Width()-28), display.V(row.Min.X+22, row.Centre().Y), render.Body, ink)
	}
}

type helpSheet struct{}

func (helpSheet) draw(a *app) {
	const rowHeight = 20
	rows := slices.Clone(pointerHelp)
	for _, action := range actions {
		if action.name != "" {
			rows = append(rows, [2]string{action.name, action.help})
		}
	}
	perColumn := (len(rows) + 1) / 2
	r, l := a.sheetCard("Mouse and keys", display.V(980, float64(perColumn)*rowHeight+64)), &a.list
	halves := []display.Rect{r.CutLeft(r.Width() * 0.54), r}
	for i, text := range rows {
		row := halves[i/perColumn].CutTop(rowHeight)
		key := row.CutLeft([]float64{124, 88}[i/perColumn])
		l.Text(text[0], display.V(key.Min.X, key.Centre().Y), render.Body, assets.Player)
		l.Text(l.Shorten(text[1], render.Body, row.Width()), display.V(row.Min.X, row.Centre().Y), render.Body, assets.Text)
	}
}
