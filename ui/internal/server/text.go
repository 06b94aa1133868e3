package server

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
)

// The space round a panel's contents, and the height of a line of small text, in points.
const margin, lineHeight = 8, 16

// drawParagraph draws small wrapped text, and cuts it from the top of r. If the text has more
// than maxLines, the tooltip has all of it.
func drawParagraph(f *dock.Frame, r *display.Rect, text string, maxLines int, ink color.NRGBA) {
	l := f.List()
	lines := l.Wrap(text, display.Small, r.Width(), maxLines)
	area := r.CutTop(float64(len(lines)) * lineHeight)
	if len(l.Wrap(text, display.Small, area.Width(), maxLines+1)) > maxLines {
		f.Hotspot(area, widget.Action{Help: text})
	}
	for _, line := range lines {
		l.TextRow(line, area.CutTop(lineHeight), display.Small, ink)
	}
}

// drawMessage fills an area that has nothing else to show.
func drawMessage(f *dock.Frame, r display.Rect, text string) {
	drawParagraph(f, &r, text, max(int(r.Height()/lineHeight), 1), assets.Muted)
}
