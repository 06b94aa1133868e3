package canvas

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/render/internal/widget"
)

// AboutLines wraps the text of the banner to fit the width of r.
func AboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, display.Body, r.Width()-2*widget.Margin, 4)
}

// DrawAbout draws the banner above the canvas. If the text is cut short, the tooltip has all
// of it.
func DrawAbout(dc *widget.Context, r display.Rect) {
	dc.Fill(r, assets.Background)
	dc.Fill(r, assets.Fade(assets.Player, 0.09))
	lines := AboutLines(dc.List, dc.About, r)
	dc.TextLines(lines, display.V(r.Min.X+widget.Margin, r.Centre().Y-dc.TextSize(lines, display.Body).Y/2), display.Body, assets.Text)
	if len(dc.Wrap(dc.About, display.Body, r.Width()-2*widget.Margin, len(lines)+1)) > len(lines) {
		dc.Tooltip(r, dc.About)
	}
}
