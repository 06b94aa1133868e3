// Package render draws a [view.Scene] into a display list, and writes display lists as PNG
// and GIF files. It needs no display. The window and the files are drawn by the same code,
// and differ only in the painter: package screen for the window, and software for a file.
//
// This package is part of the aoiviz program, and may change in any release. Only the
// packages under aoiviz/engine are for other programs to import.
package render

import (
	"fmt"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

const margin = 12

// Renderer draws scenes. It caches the picture of a level from one call to the next.
// The zero value is ready to use, by one goroutine at a time.
type Renderer struct{ terrain terrainCache }

type drawing struct {
	*display.List
	*view.Scene
	Relief   *terrainCache
	hit      view.Hit
	subtitle subtitle
}

func (d *drawing) over(r display.Rect) bool { return d.Interactive && r.Contains(d.Pointer) }

// explain gives r a tooltip.
func (d *drawing) explain(r display.Rect, tip string) {
	if d.over(r) {
		d.hit.Tip = tip
	}
}

// Draw appends the scene to l, and returns what is under the pointer.
func (r *Renderer) Draw(l *display.List, s *view.Scene, layout Layout) view.Hit {
	d := &drawing{List: l, Scene: s, Relief: &r.terrain}
	timeline, inside := layout.Bottom, display.Rect{}
	switch {
	case !layout.panels.shows("timeline"):
		timeline, inside = inside, timeline
	case layout.panels.shows("inside"):
		inside = timeline.CutRight(math.Round(timeline.Width() * 0.42))
	}
	for _, part := range []struct {
		area display.Rect
		draw func(display.Rect)
	}{
		{layout.Canvas, func(r display.Rect) { d.canvases(r, layout.Viewports()) }},
		{layout.About, d.about}, {layout.Right, d.inspector}, {timeline, d.timeline}, {inside, d.inside},
	} {
		if !part.area.Empty() {
			l.Clip(part.area)
			part.draw(part.area)
		}
	}
	if d.over(layout.Canvas) {
		d.hit.Scroll = view.ZoomCanvas{Viewport: layout.ViewportAt(s.Pointer)}
	}
	l.Clip(l.Bounds)
	return d.hit
}

// DrawWithTitle is Draw for an exported picture, which has a title where the window has its toolbar.
func (r *Renderer) DrawWithTitle(l *display.List, s *view.Scene, layout Layout, title string) {
	r.Draw(l, s, layout)
	l.Fill(layout.Bar, assets.Panel)
	y := layout.Bar.Centre().Y
	x := layout.Bar.Max.X - margin
	when := fmt.Sprint("tick ", s.Snapshot.Tick)
	if s.Comparison == nil { // otherwise each side has its own heading
		summary, colour := s.FindingSummary()
		x = l.TextRight(summary, display.V(x, y), display.Body, colour) - 20
		when = s.Snapshot.Config.Ranges.Strategy.Title() + " · " + when
	}
	x = l.TextRight(when, display.V(x, y), display.Body, assets.Text)
	l.Text(l.Truncate(title, display.Heading, x-2*margin), display.V(margin, y), display.Heading, assets.Text)
}
