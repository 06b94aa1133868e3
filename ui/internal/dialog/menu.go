package dialog

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/widget"
)

// Menu is a Dialog with columns of items, which hangs from the left end of the toolbar.
type Menu struct {
	Top     float64           // the bottom of the toolbar
	Columns [][]widget.Action // an item shows its Label, and its Key at the right
}

func (m Menu) draw(h *Host, c *widget.Context) {
	const width = 270
	l, rows := c.List(), 1.0
	for _, items := range m.Columns {
		rows = max(rows, float64(len(items)))
	}
	height := min(widget.RowHeight, (l.Bounds.Max.Y-m.Top-14)/rows)
	r := display.R(8, m.Top+2, float64(len(m.Columns))*width+8, rows*height+8)
	c.Card(r, assets.Faint)
	r = r.Inset(4)
	for i, items := range m.Columns {
		column := r.CutLeft(width)
		if i > 0 {
			l.Fill(display.R(column.Min.X, column.Min.Y, 1, column.Height()), assets.Raised)
		}
		for _, item := range items {
			c.MenuItem(column.CutTop(height), item, h.closeThen(item.Do).Do)
		}
	}
}
