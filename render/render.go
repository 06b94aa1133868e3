// Package render draws a [view.Scene] into a display list, and writes display lists as PNG,
// GIF, SVG and HTML files. It needs no display. The window and the files are drawn by the same code,
// and differ only in the painter: package screen for the window, and software for a file.
//
// This package is part of the aoiviz program, and may change in any release. Only the
// packages under engine/ are for other programs to import.
package render

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/canvas"
	"aoiviz/render/internal/panel"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

// Renderer draws scenes. It caches the picture of a level from one call to the next.
// The zero value is ready to use, by one goroutine at a time.
type Renderer struct{ terrain terrain.Cache }

// Draw appends the scene to l, and returns what is under the pointer.
func (r *Renderer) Draw(l *display.List, s *view.Scene, layout Layout) view.Hit {
	dc := &widget.Context{List: l, Scene: s}
	if !layout.Canvas.Empty() {
		l.Clip(layout.Canvas)
		canvas.Draw(dc, layout.Canvas, layout.Viewports(), &r.terrain)
	}
	layout.panels.dock(panel.Right).Draw(dc, layout.Right)
	layout.panels.dock(panel.Bottom).Draw(dc, layout.Bottom)
	l.Clip(l.Bounds)
	return dc.Hit
}

// DrawWithTitle is Draw for an exported picture, which has a title where the window has its toolbar.
func (r *Renderer) DrawWithTitle(l *display.List, s *view.Scene, layout Layout, title string) {
	r.Draw(l, s, layout)
	l.Fill(layout.Bar, assets.Panel)
	y := layout.Bar.Centre().Y
	x := layout.Bar.Max.X - widget.Margin
	when := s.Snapshot.When(s.Snapshot.Tick)
	if s.Comparison == nil { // otherwise each side has its own heading
		summary, colour := s.FindingSummary()
		x = l.TextRight(summary, display.V(x, y), display.Body, colour) - 20
		when = textfmt.Either(s.Snapshot.Server != nil, "the server", s.Snapshot.Config.Ranges.Strategy.Title()) + " · " + when
	}
	x = l.TextRight(when, display.V(x, y), display.Body, assets.Text)
	l.Text(l.Truncate(title, display.Heading, x-2*widget.Margin), display.V(widget.Margin, y), display.Heading, assets.Text)
}
