package ui

import (
	"aoiviz/engine/geom"
	"aoiviz/render"
)

func (a *app) moveSlice(steps float64) {
	if a.view.Moment.World.Level == nil {
		a.overlay.say("There is no level to slice.")
		return
	}
	low, high := a.view.Moment.SliceRange()
	a.sliceCm = new(min(max(a.scene().Slice()+steps*render.SliceStepCm, low), high))
}

// slicing drags the height gauge.
type slicing struct{}

func (slicing) drag(a *app) {
	if m := a.view.Moment; m.World.Level != nil { // an undo may have taken it away
		a.sliceCm = new(m.GaugeCm(a.pointer.at, a.layout.ViewAt(a.pointer.start)))
	}
}

func (slicing) end(*app, bool) {}

// onFloor puts a dragged position on the floor that the canvas shows there.
func (a *app) onFloor(p geom.Point) geom.Point {
	if level := a.view.Moment.World.Level; level != nil {
		if floor, found := level.Landing(geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: a.scene().Slice()}.Point(), 0); found {
			return floor
		}
	}
	return p
}
