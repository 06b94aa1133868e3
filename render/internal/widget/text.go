package widget

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// RowHeight is the height of a row of text, in points.
const RowHeight = 20

// Row draws one line of text at the top of r, and removes that row from r.
func (dc *Context) Row(r *display.Rect, text string, f display.Font, colour color.NRGBA) {
	dc.Label(r.CutTop(RowHeight), text, f, colour)
}

// Label draws one line of text in row. If the text must be truncated, the tooltip has all of
// it.
func (dc *Context) Label(row display.Rect, text string, f display.Font, colour color.NRGBA) {
	dc.TextRow(text, row, f, colour)
	if dc.Hovers(row) && dc.Truncate(text, f, row.Width()) != text {
		dc.Hit.Tip = text
	}
}

// Heading is Row for a section's title, with a short text at the right.
func (dc *Context) Heading(r *display.Rect, title, rightText string, f display.Font, colour color.NRGBA) {
	row := r.CutTop(RowHeight)
	row.Max.X = dc.TextRight(rightText, display.V(row.Max.X, row.Centre().Y), f, colour) - 8
	dc.Row(&row, title, display.Heading, assets.Text)
}

// Paragraph draws as many lines of wrapped text as fit in r.
func (dc *Context) Paragraph(r display.Rect, text string) {
	for _, line := range dc.Wrap(text, display.Body, r.Width(), max(int(r.Height()/RowHeight), 1)) {
		dc.Row(&r, line, display.Body, assets.Muted)
	}
}

// Hint returns text that tells the user which key to press. An exported picture has no keys, so there it returns "".
func (dc *Context) Hint(text string) string {
	if dc.Interactive {
		return text
	}
	return ""
}
