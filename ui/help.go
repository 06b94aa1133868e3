package ui

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// helpSheet lists the topics in two columns, on as many pages as that takes.
type helpSheet struct{ page int }

const helpRowHeight = 18

// helpColumns shares the topics out between columns of so many rows. None is split.
func helpColumns(rows int) (columns [][]topic) {
	left := 0
	for _, t := range topics {
		need := len(t.actions) + 1
		if need > left {
			columns, left = append(columns, nil), rows
		}
		columns[len(columns)-1] = append(columns[len(columns)-1], t)
		left -= need
	}
	return columns
}

func (h *helpSheet) draw(a *app) {
	r := a.sheetCard("Mouse and keys", display.V(1000, 784))
	columns := helpColumns(int(r.Height() / helpRowHeight))
	pages := slices.Collect(slices.Chunk(columns, 2))
	h.page %= len(pages)
	if len(pages) > 1 {
		head := display.R(r.Min.X, r.Min.Y-rowHeight-gap, r.Width(), rowHeight)
		a.chipAtRight(&head, fmt.Sprintf("More (%d of %d)", h.page+1, len(pages)), true, &action{do: func(*app) { h.page++ }})
	}
	width := r.Width() / 2
	for _, column := range pages[h.page] {
		rest := r.CutLeft(width)
		for _, t := range column {
			a.list.TextRow(t.title, rest.CutTop(helpRowHeight), display.Font{Size: display.Small.Size, Bold: true}, assets.Muted)
			for _, action := range t.actions {
				row := rest.CutTop(helpRowHeight)
				a.list.TextRow(action.key(), row.CutLeft(110), display.Small, assets.Player)
				a.list.TextRow(action.help, row, display.Small, assets.Text)
			}
		}
	}
}
