package widget

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

const RowHeight = 20

// Row writes one line at the top of r, and takes it off.
func (dc *Context) Row(r *display.Rect, text string, f display.Font, colour color.NRGBA) {
	dc.Label(r.CutTop(RowHeight), text, f, colour)
}

// Label writes text in a row, and gives it a tooltip if it has to be cut.
func (dc *Context) Label(row display.Rect, text string, f display.Font, colour color.NRGBA) {
	dc.TextRow(text, row, f, colour)
	if dc.Hovers(row) && dc.Truncate(text, f, row.Width()) != text {
		dc.Hit.Tip = text
	}
}

// Heading writes a section's title, with a word at its right.
func (dc *Context) Heading(r *display.Rect, title, rightText string, f display.Font, colour color.NRGBA) {
	row := r.CutTop(RowHeight)
	row.Max.X = dc.TextRight(rightText, display.V(row.Max.X, row.Centre().Y), f, colour) - 8
	dc.Row(&row, title, display.Heading, assets.Text)
}

func (dc *Context) Paragraph(r display.Rect, text string) {
	for _, line := range dc.Wrap(text, display.Body, r.Width(), max(int(r.Height()/RowHeight), 1)) {
		dc.Row(&r, line, display.Body, assets.Muted)
	}
}
