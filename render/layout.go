package render

import (
	"math"
	"slices"

	"aoiviz/internal/display"
	"aoiviz/render/internal/canvas"
	"aoiviz/render/internal/panel"
)

// Panels says which parts are docked around the canvas.
type Panels struct {
	Right, Bottom bool     // show the panels that dock on that side
	Only          []string // if not nil, show only the panels with these names; see [PanelNames]
	Compact       bool     // make the panels smaller, where they allow it
	Legend        bool
	Split         bool // the canvas has two viewports, for [view.Scene.Comparison]
}

// PanelNames returns the names that [Panels.Only] accepts.
func PanelNames() (names []string) {
	for _, p := range panel.All {
		names = append(names, p.Name)
	}
	return names
}

// dock returns the panels that are shown on a side.
func (p Panels) dock(side panel.Side) (shown panel.Dock) {
	open := side == panel.Right && p.Right || side == panel.Bottom && p.Bottom
	for _, candidate := range panel.All {
		if open && candidate.Side == side && p.shows(candidate.Name) {
			shown = append(shown, candidate)
		}
	}
	return shown
}

func (p Panels) shows(name string) bool { return p.Only == nil || slices.Contains(p.Only, name) }

// Layout says where each part of a picture goes. An empty part is not drawn. The window
// shrinks Canvas, and docks its own panels in the room that this leaves.
type Layout struct {
	Bar                   display.Rect // the caller draws it
	Canvas, Right, Bottom display.Rect
	panels                Panels
}

// NewLayout divides the bounds of l.
func NewLayout(l *display.List, panels Panels) Layout {
	const barHeight = 38
	rest := l.Bounds
	layout := Layout{Bar: rest.CutTop(barHeight), panels: panels}
	layout.Bottom = rest.CutBottom(panels.dock(panel.Bottom).Size(panels.Compact))
	layout.Right = rest.CutRight(panels.dock(panel.Right).Size(panels.Compact))
	layout.Canvas = rest
	return layout
}

// Viewports returns the parts of the canvas that show the world. A split canvas has two
// viewports of equal size, and any other has one.
func (l Layout) Viewports() []display.Rect {
	r := l.Canvas
	if l.panels.Legend {
		r.CutBottom(canvas.LegendHeight)
	}
	if !l.panels.Split {
		return []display.Rect{r}
	}
	width := math.Floor(r.Width()/2) - 1
	return []display.Rect{r.CutLeft(width), r.CutRight(width)}
}

// ViewportAt returns the viewport that contains v, or else the first viewport.
func (l Layout) ViewportAt(v display.Vec) display.Rect {
	viewports := l.Viewports()
	if last := viewports[len(viewports)-1]; last.Contains(v) {
		return last
	}
	return viewports[0]
}
