package render

import (
	"math"

	"aoiviz/internal/display"
)

// Layout is where each part goes. An empty part is not drawn.
type Layout struct {
	Bar, Tools, Left                           display.Rect // the caller's to fill
	About, Canvas, Inspector, Timeline, Inside display.Rect
	split, legend                              bool
}

// Panels says which parts are docked round the canvas.
type Panels struct {
	Tools, Left, Inspector, Timeline, Inside, Legend, Split bool
	Compact                                                 bool // the timeline is lower
}

// Dock shares out the list's picture.
func Dock(l *display.List, panels Panels, about string) Layout {
	const (
		barHeight, timelineHeight = 38, 184
		leftWidth, inspectorWidth = 184, 296
		compactHeight             = 116
		aboutPadding              = 14
	)
	rest := l.Bounds
	layout := Layout{Bar: rest.CutTop(barHeight), split: panels.Split, legend: panels.Legend}
	if panels.Tools {
		layout.Tools = rest.CutTop(barHeight)
	}
	switch {
	case panels.Timeline && panels.Inside:
		layout.Timeline = rest.CutBottom(timelineHeight)
		layout.Inside = layout.Timeline.CutRight(math.Round(rest.Width() * 0.42))
	case panels.Inside:
		layout.Inside = rest.CutBottom(timelineHeight)
	case panels.Timeline && panels.Compact:
		layout.Timeline = rest.CutBottom(compactHeight)
	case panels.Timeline:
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

// Views returns the parts of the canvas that show the world: one, or two of the
// same size if it is split.
func (l Layout) Views() []display.Rect {
	r := l.Canvas
	if l.legend {
		r.CutBottom(legendHeight)
	}
	if !l.split {
		return []display.Rect{r}
	}
	width := math.Floor(r.Width()/2) - 1
	return []display.Rect{r.CutLeft(width), r.CutRight(width)}
}

// ViewAt returns the view that v is in, or else the first.
func (l Layout) ViewAt(v display.Vec) display.Rect {
	views := l.Views()
	if last := views[len(views)-1]; last.Holds(v) {
		return last
	}
	return views[0]
}
