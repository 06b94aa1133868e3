package ui

import (
	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
)

// errand is a pawn being walked to the pointer. While the window is paused, time
// runs for as long as the pawn gets anywhere.
type errand struct {
	id           string
	target, told geom.Point
	last         geom.Point // where it was a tick ago
	stalled      bool
	steps        int // since it was last told
}

func (a *app) lead(id string, target geom.Point) {
	if a.errand == nil || a.errand.id != id {
		b, _ := a.view.Snapshot.Body(id)
		a.errand = &errand{id: id, told: b.Pos}
	}
	a.errand.target = target
}

func (a *app) runErrand() {
	const (
		speed     = 10  // metres a second: a sprint, so that it keeps up
		mostSteps = 600 // a crowd could keep it moving for ever
	)
	e := a.errand
	if e == nil || !a.caughtUp() {
		return
	}
	b, alive := a.view.Snapshot.Body(e.id)
	switch held := a.pointer.carried() != nil; {
	case e.target != e.told:
		e.told, e.stalled, e.steps = e.target, false, 0
		a.seek(a.step + 1)
		a.act(engine.Move(e.id, motion.GoTo(e.target, speed)), stepOf(e.id, "goto: %s, speed: %d", flat(e.target), speed))
	case a.playing:
		if !held {
			a.errand = nil
		}
	case e.stalled || !alive || b.Pos == e.last || e.steps == mostSteps:
		e.stalled = true
		if !held {
			a.errand = nil
		}
	default:
		e.steps++
		a.seek(a.step + 1)
	}
	e.last = b.Pos
	a.stir()
}
