package render

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

const rowHeight = 20

// row writes one line at the top of r, and takes it off.
func (d *drawing) row(r *display.Rect, text string, f display.Font, ink color.NRGBA) {
	d.line(r.CutTop(rowHeight), text, f, ink)
}

// line writes text in a row, and gives it a tooltip if it has to be cut.
func (d *drawing) line(row display.Rect, text string, f display.Font, ink color.NRGBA) {
	d.Row(text, row, f, ink)
	if d.over(row) && d.Shorten(text, f, row.Width()) != text {
		d.hot.Tip = text
	}
}

// heading writes a section's title, with a word at its right.
func (d *drawing) heading(r *display.Rect, title, aside string, f display.Font, ink color.NRGBA) {
	row := r.CutTop(rowHeight)
	row.Max.X = d.Ending(aside, display.V(row.Max.X, row.Centre().Y), f, ink) - 8
	d.row(&row, title, Heading, assets.Text)
}

func (d *drawing) paragraph(r display.Rect, text string) {
	for _, line := range d.Wrap(text, Body, r.Width(), max(int(r.Height()/rowHeight), 1)) {
		d.row(&r, line, Body, assets.Muted)
	}
}
