package dialog

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/widget"
)

// Topic is a section of the [Help]. Each row shows an Action's Key and Help.
type Topic struct {
	Title string
	Rows  []widget.Action
}

// Help is a Dialog that lists topics in two columns, on as many pages as they need.
type Help struct {
	topics []Topic
	page   int
}

// NewHelp returns a Help at its first page.
func NewHelp(topics []Topic) *Help { return &Help{topics: topics} }

// columns divides the topics into columns of a number of rows, without splitting a topic.
func (d *Help) columns(rows int) (columns [][]Topic) {
	free := 0
	for _, t := range d.topics {
		needed := len(t.Rows) + 1
		if needed > free {
			columns, free = append(columns, nil), rows
		}
		columns[len(columns)-1] = append(columns[len(columns)-1], t)
		free -= needed
	}
	return columns
}

func (d *Help) draw(h *Host, c *widget.Context) {
	const lineHeight = 18
	l := c.List()
	r := h.drawCard(c, "Mouse and keys", display.V(1000, 784))
	pages := slices.Collect(slices.Chunk(d.columns(int(r.Height()/lineHeight)), 2))
	d.page %= len(pages)
	if len(pages) > 1 {
		header := display.R(r.Min.X, r.Min.Y-widget.RowHeight-widget.Gap, r.Width(), widget.RowHeight)
		c.ButtonRight(&header, fmt.Sprintf("More (%d of %d)", d.page+1, len(pages)), true, widget.Action{Do: func() { d.page++ }})
	}
	width := r.Width() / 2
	for _, topics := range pages[d.page] {
		column := r.CutLeft(width)
		for _, t := range topics {
			l.TextRow(t.Title, column.CutTop(lineHeight), display.Font{Size: display.Small.Size, Bold: true}, assets.Muted)
			for _, action := range t.Rows {
				row := column.CutTop(lineHeight)
				l.TextRow(action.Key, row.CutLeft(124), display.Small, assets.Player)
				l.TextRow(action.Help, row, display.Small, assets.Text)
			}
		}
	}
}
