package ui

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

// menuSheet lists what has been opened or found and the bundled scenarios, and
// beside them what can be done with a scene.
type menuSheet struct{ unsaved []stash }

// entry is a row of the menu.
type entry struct {
	label, aside string
	do           func(*app)
}

func (m *menuSheet) scenes(a *app) (all []entry) {
	for _, w := range a.shelf {
		if !slices.Contains(replays.BundledNames(), w.doc.Name) {
			all = append(all, entry{w.doc.Title, textfmt.Either(w == a.workspace, "on show", ""), func(a *app) { a.show(w) }})
		}
	}
	for _, name := range replays.BundledNames() {
		all = append(all, entry{name, textfmt.Either(name == a.doc.Name, "on show", ""), func(a *app) { a.visit(name) }})
	}
	return all
}

func (m *menuSheet) commands() (all []entry) {
	const mostUnsaved = 4
	for _, c := range []*action{newScene, openFile, save, saveAs, undo, redo, record, filmIt, find, loop, reveal, heatMap, sweep} {
		all = append(all, entry{c.label, c.key(), c.do})
	}
	for _, s := range m.unsaved[:min(len(m.unsaved), mostUnsaved)] {
		all = append(all, entry{"Recover " + s.Title, "unsaved", func(a *app) { a.recover(s) }})
	}
	return all
}

func (m *menuSheet) draw(a *app) {
	const width = 270
	scenes, commands := m.scenes(a), m.commands()
	rows := float64(max(len(scenes), len(commands)))
	height := min(rowHeight, (a.size.Y-a.layout.Bar.Max.Y-14)/rows)
	r := display.R(8, a.layout.Bar.Max.Y+2, 2*width+8, rows*height+8)
	a.card(r, assets.Faint)
	r = r.Inset(4)
	a.list.Fill(display.R(r.Centre().X, r.Min.Y, 1, r.Height()), assets.Raised)
	for _, entries := range [][]entry{scenes, commands} {
		column := r.CutLeft(width)
		for _, e := range entries {
			row := a.flat(column.CutTop(height), closingSheet(&action{do: e.do}))
			row.CutLeft(12)
			row.Max.X = a.list.TextRight(e.aside, display.V(row.Max.X-10, row.Centre().Y), display.Small, assets.Muted) - 6
			a.write(row, e.label, assets.Text)
		}
	}
}
