package ui

import (
	"cmp"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
)

// compose rebuilds the display list.
func (a *app) compose() {
	a.dock()
	a.list.Reset(a.size, a.scale)
	a.list.Fill(a.layout.Left, assets.Panel)
	layout := a.layout
	if a.starting() || a.vacant() { // they would only tell of a blank world
		a.list.Fill(a.list.Bounds, assets.Panel)
		layout.Right, layout.Bottom = display.Rect{}, display.Rect{}
	} else if a.building {
		layout.Right = display.Rect{}
	}
	a.hit, a.button = a.renderer.Draw(&a.list, a.scene(), layout), nil
	a.hit.Tip += a.panel.tip(a.pointer.at)
	a.overlaid = len(a.list.Ops)
	a.list.Clip(a.list.Bounds)
	if a.building {
		a.drawWorkbench()
		a.drawTools(a.layout.Tools)
		a.drawProperties(a.layout.Right)
	}
	a.drawBar()
	a.drawOverlay()
	a.stale = true
}

// dock lays the window out. It leaves the picture alone, since that may be yet to be painted.
func (a *app) dock() {
	a.ruler.Reset(a.size, a.scale)
	a.layout = render.NewLayout(&a.ruler, a.shownPanels(), a.about())
}

func (a *app) shownPanels() render.Panels {
	p := a.panels
	p.Split = a.view.split
	p.Legend = true
	p.Tools = a.building
	return p
}

func (a *app) scene() *view.Scene {
	s := &view.Scene{
		RunView: a.view.RunView, Comparison: a.view.rivalSide, About: a.about(), Map: a.view.backdrop, Heat: a.heat,
		Caption: a.subtitle(),
		Camera:  a.camera, Span: a.span(), Layers: a.layers, SliceCm: a.sliceCm,
		WorkerStep: a.shownInside(), Mode: a.mode, SolverJob: a.job, Playing: a.playing,
		Interactive: !a.overlay.modal(), Pointer: a.pointer.at, Scroll: a.scroll,
		Destination: a.pointer.destination(), Walking: a.errand != nil,
	}
	if g := a.pointer.carried(); g != nil {
		s.SnappedTo = g.snapped
	}
	if steps := a.interval; steps != nil {
		s.SelectedSpan = &view.Span{From: float64(a.doc.Tick(steps.first)) - 0.5, To: float64(a.doc.Tick(steps.last)) + 0.5}
	}
	return s
}

func (a *app) subtitle() string {
	return cmp.Or(a.reading, view.CuesAt(a.view.doc, a.view.Snapshot.Tick).Caption)
}

// canvas returns where the world is shown, or the left of its two views.
func (a *app) canvas() display.Rect { return a.layout.Viewports()[0] }
