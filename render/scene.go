// Package render turns one moment of a history into a display list. It needs
// no display: the window and pictures are drawn by the same code, and differ
// only in the painter (see packages screen and raster).
package render

import (
	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/render/display"
	"aoiviz/replays/history"
)

// The fonts, by job.
var (
	Heading = display.Font{Size: 14, Bold: true}
	Body    = display.Font{Size: 13}
	Small   = display.Font{Size: 12}
)

// Scene is everything that decides a picture.
type Scene struct {
	Moment   *Moment
	Timeline history.Timeline
	Findings []*oracle.Finding // those of Timeline, in order
	About    string

	Camera Camera
	Span   Span
	Layers Layers

	// What only a window has.
	Interactive bool
	Pointer     display.Vec
	Scroll      *int        // the first finding listed; nil follows the tick
	Destination *geom.Point // of a teleport that the selected entity is about to make
}

// Hot is what lies under the pointer.
type Hot struct {
	Tip    string
	Entity string
	Jump   *Jump
	Filter bool // the switch that filters the timeline
}

// Jump is where a click on an event or finding goes.
type Jump struct {
	Tick              world.Tick
	Observer, Subject string
}

// Layout is where each part goes. An empty part is not drawn.
type Layout struct {
	Bar, Left                          display.Rect // the caller's to fill
	About, Canvas, Inspector, Timeline display.Rect
}

// Panels says which parts are docked round the canvas.
type Panels struct{ Left, Inspector, Timeline bool }

// Dock shares out the list's picture.
func Dock(l *display.List, panels Panels, about string) Layout {
	const (
		barHeight, timelineHeight = 38, 148
		leftWidth, inspectorWidth = 184, 296
		aboutPadding              = 14
	)
	rest := l.Bounds
	layout := Layout{Bar: rest.CutTop(barHeight)}
	if panels.Timeline {
		layout.Timeline = rest.CutBottom(timelineHeight)
	}
	if panels.Left {
		layout.Left = rest.CutLeft(leftWidth)
	}
	if panels.Inspector {
		layout.Inspector = rest.CutRight(inspectorWidth)
	}
	if lines := len(aboutLines(l, about, rest)); lines > 0 {
		layout.About = rest.CutTop(float64(lines)*Body.LineHeight() + aboutPadding)
	}
	layout.Canvas = rest
	return layout
}

const margin = 12

func aboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, Body, r.Width()-2*margin, 4)
}

// drawing is a Scene on its way into a List.
type drawing struct {
	*display.List
	*Scene
	hot Hot
}

// Draw appends the scene to l, and returns what the pointer is on.
func (s *Scene) Draw(l *display.List, layout Layout) Hot {
	d := &drawing{List: l, Scene: s}
	for _, part := range []struct {
		area display.Rect
		draw func(display.Rect)
	}{{layout.Canvas, d.canvas}, {layout.About, d.about}, {layout.Inspector, d.inspector}, {layout.Timeline, d.timeline}} {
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
