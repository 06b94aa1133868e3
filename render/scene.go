// Package render turns one moment of a history into a display list. It needs
// no display: the window and pictures are drawn by the same code, and differ
// only in the painter (see packages screen and raster).
package render

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
)

// The fonts, by job.
var (
	Heading = display.Font{Size: 14, Bold: true}
	Body    = display.Font{Size: 13}
	Small   = display.Font{Size: 12}
)

// Side is one run, at one tick.
type Side struct {
	Moment   *Moment
	Timeline history.Timeline
	Findings []*oracle.Finding // those of Timeline, in order
}

// Look captures the tick that the cursor of h is at. Only, if set, is the entity
// to filter the timeline to.
func Look(h *history.History, focus Focus, only string) Side {
	return Side{Moment: Capture(h, focus)}.Updated(h, only)
}

// Updated returns s with as much of the timeline as h now has.
func (s Side) Updated(h *history.History, only string) Side {
	s.Timeline = h.Timeline(only)
	s.Findings = s.Timeline.Findings()
	return s
}

// Scene is everything that decides a picture.
type Scene struct {
	Side
	Rival   *Side // the same moves under another strategy, to show beside it
	About   string
	Caption string
	Map     *document.Map
	Heat    *Overlay
	Picked  *Span // a range of the timeline

	Camera Camera
	Span   Span
	Layers Layers
	Inside int  // how many of the tick's worker steps have been taken; 0 shows it whole
	Worker *int // whose replica is drawn over the truth; nil is whoever took the last step

	Client bool // the observer's client is drawn over the truth instead

	Job     int      // of the solver's, if the Moment has them: how many have run; 0 shows them all
	SliceCm *float64 // the level is cut away above this height; nil follows the selected entity
	Relief  *Relief  // keeps the level's picture from one Draw to the next; may be nil

	// What only a window has.
	Interactive bool
	Playing     bool
	Pointer     display.Vec
	Scroll      *int        // the first finding listed; nil follows the tick
	MailScroll  int         // the first message listed
	Destination *geom.Point // of a teleport that the selected entity is about to make
	Walking     bool        // or else of its walk
	Snapped     string      // what the entity that is being dragged has been drawn to
}

const margin = 12

// drawing is a Scene on its way into a List.
type drawing struct {
	*display.List
	*Scene
	hot      Hot
	subtitle subtitle
}

// Draw appends the scene to l, and returns what the pointer is on.
func (s *Scene) Draw(l *display.List, layout Layout) Hot {
	d := &drawing{List: l, Scene: s}
	for _, part := range []struct {
		area display.Rect
		draw func(display.Rect)
	}{
		{layout.Canvas, func(r display.Rect) { d.canvases(r, layout.Views()) }},
		{layout.About, d.about}, {layout.Inspector, d.inspector}, {layout.Timeline, d.timeline}, {layout.Inside, d.inside},
	} {
		if !part.area.Empty() {
			l.Clip(part.area)
			part.draw(part.area)
		}
	}
	l.Clip(l.Bounds)
	return d.hot
}

// Print is Draw for a picture, which has a title where a window has its bar.
func (s *Scene) Print(l *display.List, layout Layout, title string) {
	s.Draw(l, layout)
	l.Fill(layout.Bar, assets.Panel)
	y := layout.Bar.Centre().Y
	x := layout.Bar.Max.X - margin
	when := fmt.Sprint("tick ", s.Moment.Tick)
	if s.Rival == nil { // otherwise each side has its own heading
		tally, ink := Tally(&s.Timeline)
		x = l.Ending(tally, display.V(x, y), Body, ink) - 20
		when = s.Moment.Config.Ranges.Strategy.Title() + " · " + when
	}
	x = l.Ending(when, display.V(x, y), Body, assets.Text)
	l.Text(l.Shorten(title, Heading, x-2*margin), display.V(margin, y), Heading, assets.Text)
}
