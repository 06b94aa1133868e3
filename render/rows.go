package render

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

const rowHeight = 20

// row writes one line at the top of r, and takes it off.
func (d *drawing) row(r *display.Rect, text string, f display.Font, ink color.NRGBA) {
	d.line(r.CutTop(rowHeight), text, f, ink)
}

// line writes text in a row, and gives it a tooltip if it has to be cut.
func (d *drawing) line(row display.Rect, text string, f display.Font, ink color.NRGBA) {
	d.TextRow(text, row, f, ink)
	if d.over(row) && d.Truncate(text, f, row.Width()) != text {
		d.hit.Tip = text
	}
}

// heading writes a section's title, with a word at its right.
func (d *drawing) heading(r *display.Rect, title, aside string, f display.Font, ink color.NRGBA) {
	row := r.CutTop(rowHeight)
	row.Max.X = d.TextRight(aside, display.V(row.Max.X, row.Centre().Y), f, ink) - 8
	d.row(&row, title, display.Heading, assets.Text)
}

func (d *drawing) paragraph(r display.Rect, text string) {
	for _, line := range d.Wrap(text, display.Body, r.Width(), max(int(r.Height()/rowHeight), 1)) {
		d.row(&r, line, display.Body, assets.Muted)
	}
}

func (d *drawing) onScroll(r display.Rect, intent view.ScrollIntent) {
	if d.over(r) {
		d.hit.Scroll = intent
	}
}
