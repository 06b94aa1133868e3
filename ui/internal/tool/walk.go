package tool

import (
	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/editor"
)

// walkTo is a pawn that is navigating to the pointer. While playback is paused, time
// advances for as long as the pawn keeps moving.
type walkTo struct {
	id                string
	target, commanded geom.Point // where it should go, and where it was last told to go
	previous          geom.Point // where it was one tick ago
	stopped           bool
	steps             int // since it was last told where to go
}

func (c *Controller) setWalkTarget(id string, target geom.Point) {
	if c.walk == nil || c.walk.id != id {
		b, _ := c.workspaces.Current().Snapshot().Body(id)
		c.walk = &walkTo{id: id, commanded: b.Pos}
	}
	c.walk.target = target
}

// AdvanceWalk moves a walking pawn on by one tick. Call it on every update.
func (c *Controller) AdvanceWalk() {
	const (
		speed    = 10  // metres per second: a sprint, to keep up with the pointer
		maxSteps = 600 // a crowd could keep pushing the pawn for ever
	)
	w, walk := c.workspaces.Current(), c.walk
	if walk == nil || !w.CaughtUp() {
		return
	}
	b, alive := w.Snapshot().Body(walk.id)
	done := false
	switch {
	case walk.target != walk.commanded:
		walk.commanded, walk.stopped, walk.steps = walk.target, false, 0
		c.toast.OK(w.Editor().AddCommand(nextStep(w), editor.Command{Verb: editor.Navigate, ID: walk.id, At: walk.target, SpeedMps: speed}))
	case w.Playback().Playing():
		done = true
	case walk.stopped || !alive || b.Pos == walk.previous || walk.steps == maxSteps:
		walk.stopped, done = true, true
	default:
		walk.steps++
		nextStep(w)
	}
	walk.previous = b.Pos
	if done && c.entityDrag() == nil {
		if r := w.Snapshot().Route(walk.id); r != nil && r.Target == walk.target && r.Status != engine.RouteFound {
			c.toast.Show(view.DescribeFailedRoute(walk.id, r) + ".")
		}
		c.walk = nil
		c.reportActivity()
	}
}
