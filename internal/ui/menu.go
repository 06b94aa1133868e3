package ui

import (
	"slices"

	"aoiviz/internal/assets"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/bundled"
	"aoiviz/internal/words"
)

// menuSheet lists what has been opened or found and the bundled scenarios, and
// beside them what can be done with a scene.
type menuSheet struct{ unsaved []stash }

func (a *app) toggleMenu() {
	if _, open := a.overlay.sheet.(*menuSheet); open {
		a.overlay.show(nil)
	} else {
		a.overlay.show(&menuSheet{a.stashes()})
	}
}

func (m *menuSheet) draw(a *app) {
	const width = 270
	var scenes, commands []*action // help is each one's label
	for _, w := range a.shelf {
		if !slices.Contains(bundled.Names(), w.doc.Name) {
			scenes = append(scenes, &action{help: w.doc.Title, name: words.Either(w == a.workspace, "on show", ""), do: func(a *app) { a.show(w) }})
		}
	}
	for _, name := range bundled.Names() {
		scenes = append(scenes, &action{help: name, name: words.Either(name == a.doc.Name, "on show", ""), do: func(a *app) { a.visit(name) }})
	}
	for _, c := range actions {
		if c.label != "" {
			commands = append(commands, &action{help: c.label, name: c.name, do: c.do})
		}
	}
	for _, s := range m.unsaved[:min(len(m.unsaved), 4)] {
		commands = append(commands, &action{help: "Recover " + s.Title, name: "unsaved", do: func(a *app) { a.try(a.recover(s)) }})
	}

	rows := float64(max(len(scenes), len(commands)))
	height := min(rowHeight, (a.size.Y-a.layout.Bar.Max.Y-14)/rows)
	r := display.R(8, a.layout.Bar.Max.Y+2, 2*width+8, rows*height+8)
	a.card(r, assets.Faint)
	r = r.Inset(4)
	a.list.Fill(display.R(r.Centre().X, r.Min.Y, 1, r.Height()), assets.Raised)
	for _, entries := range [][]*action{scenes, commands} {
		column := r.CutLeft(width)
		for _, e := range entries {
			row := a.flat(column.CutTop(height), &action{do: func(a *app) {
				a.overlay.show(nil)
				e.do(a)
			}})
			row.CutLeft(12)
			row.Max.X = a.list.Ending(e.name, display.V(row.Max.X-10, row.Centre().Y), render.Small, assets.Muted) - 6
			a.write(row, e.help, render.Body, assets.Text)
		}
	}
}
