package ui

import (
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// drawWorkbench draws what only building shows on the canvas.
func (a *app) drawWorkbench() {
	l, d, viewport := &a.list, a.draft(), a.canvas()
	l.Clip(viewport)
	defer l.Clip(l.Bounds)
	trace := func(points []geom.Point, pen display.Pen) {
		for i, p := range points {
			l.Line(a.screen(p), a.screen(points[(i+1)%len(points)]), pen)
		}
	}
	for _, it := range slices.Concat(d.Items(yamledit.Crowds), d.Items(yamledit.Blocks), d.Items(yamledit.Script)) {
		trace(slices.Concat(areaOf(it), it.Points("patrol")), display.Pen{Color: assets.Muted, Width: 1, Dash: 3, Gap: 4})
		if box := areaOf(it); box != nil {
			l.Text(strings.TrimSuffix(d.CrowdPrefix(it.Index), "-"), a.screen(box[0]).Add(display.V(4, -10)), display.Small, assets.Muted)
		}
	}
	if a.tool != nil {
		if viewport.Contains(a.pointer.at) {
			a.hit = view.Hit{Scroll: a.hit.Scroll}
		}
		points := append(slices.Clip(a.sketch), a.ground())
		if len(points) == 2 {
			l.Text(textfmt.Metres(int32(points[1].Vec().Sub(points[0].Vec()).Flat().Len())), a.pointer.at.Add(display.V(14, -10)), display.Small, assets.Text)
		}
		if p := points[0]; a.tool.stroke == aBox && len(points) == 2 {
			points = []geom.Point{p, {X: points[1].X, Y: p.Y}, points[1], {X: p.X, Y: points[1].Y}}
		}
		trace(points, display.Pen{Color: assets.Text, Width: 1.5})
		return
	}
	trace(outline(d.Item(a.picked)), display.Pen{Color: assets.Text, Width: 1.5})
	for _, h := range a.handles() {
		l.Mark(display.Mark{Shape: h.form, Radius: 6.5}, a.screen(h.at), assets.Background)
		l.Mark(display.Mark{Shape: h.form, Radius: 5}, a.screen(h.at), assets.Text)
	}
	if h := a.handleAt(); h != nil {
		a.hit = view.Hit{Tip: h.help, Scroll: a.hit.Scroll}
	} else if _, door := a.hit.Click.(view.SetDoor); door {
		a.hit.Click, a.hit.Tip = nil, ""
	}
}
