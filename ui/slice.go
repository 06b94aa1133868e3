package ui

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/view"
)

func (a *app) moveSlice(steps float64) {
	if a.view.Snapshot.World.Level == nil {
		a.overlay.say("There is no level to slice.")
		return
	}
	low, high := a.view.Snapshot.SliceRange()
	a.sliceCm = new(min(max(a.scene().SliceHeightCm()+steps*view.SliceStepCm, low), high))
}

// slicing drags the height gauge.
type slicing struct{ view.DragSlice }

func (g slicing) drag(a *app) {
	if a.view.Snapshot.World.Level != nil { // an undo may have taken it away
		a.sliceCm = new(g.HeightCm(a.pointer.at))
	}
}

func (slicing) end(*app, bool) {}

// onFloor puts a dragged position on the floor that the canvas shows there.
func (a *app) onFloor(p geom.Point) geom.Point {
	if level := a.view.Snapshot.World.Level; level != nil {
		if floor, found := level.Landing(geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: a.scene().SliceHeightCm()}.Point(), 0); found {
			return floor
		}
	}
	return p
}
