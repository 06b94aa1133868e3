// Package render turns one moment of a history into a display list. It needs
// no display: the window and pictures are drawn by the same code, and differ
// only in the painter (see packages screen and raster).
package render

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/history"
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
	Map     *replays.Backdrop
	Heat    *Overlay
	Picked  *[2]world.Tick // a range of the timeline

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
	Snapped     string      // what the entity that is being dragged has been drawn to
	Walking     bool        // or else of its walk
}

// Hot is what lies under the pointer.
type Hot struct {
	Tip    string
	Entity string
	Door   *world.Obstacle
	Jump   *Jump
	Filter bool  // the switch that filters the timeline
	Inside int   // a worker step, counted from 1
	Worker *int  // a worker's name
	Job    int   // one of the solver's, counted from 1
	Pin    *bool // a button that expects the pair on show to be seen, or not
	Slice  bool  // the height gauge
}

// Jump is where a click on an event or finding goes.
type Jump struct {
	Tick              world.Tick
	Observer, Subject string
	Finding           *oracle.Finding // to open at the step that caused it
}

// JumpTo returns the Jump to a finding.
func JumpTo(f *oracle.Finding) *Jump {
	return &Jump{Tick: f.From, Observer: f.Observer, Subject: f.Subject, Finding: f}
}

const margin = 12

func aboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, Body, r.Width()-2*margin, 4)
}

// drawing is a Scene on its way into a List.
type drawing struct {
	*display.List
	*Scene
	hot          Hot
	subtitleCard display.Rect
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

func (d *drawing) over(r display.Rect) bool { return d.Interactive && r.Holds(d.Pointer) }

// explain gives r a tooltip.
func (d *drawing) explain(r display.Rect, tip string) {
	if d.over(r) {
		d.hot.Tip = tip
	}
}

func (d *drawing) about(r display.Rect) {
	d.Fill(r, assets.Background)
	d.Fill(r, assets.Fade(assets.Player, 0.09))
	lines := aboutLines(d.List, d.About, r)
	y := r.Centre().Y - float64(len(lines)-1)*Body.LineHeight()/2
	for i, line := range lines {
		d.Text(line, display.V(r.Min.X+margin, y+float64(i)*Body.LineHeight()), Body, assets.Text)
	}
	if len(d.Wrap(d.About, Body, r.Width()-2*margin, len(lines)+1)) > len(lines) {
		d.explain(r, d.About)
	}
}
