package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Reveals returns a function that reports whether a player who arrives at a point would see
// the subject. That player has the Standing own, and only distance and sight are tested. The
// function keeps a copy of what it needs from w. Only one goroutine may call it at a time.
func Reveals(config Config, w *world.World, subject world.Slot, own world.Standing) func(at geom.Point) bool {
	t := NewTracker(config)
	t.occluders.update(w.Obstacles)
	pairWorld := world.World{
		Bodies: []world.Body{{}, w.Bodies[subject]}, Entities: []world.Entity{{Standing: own}, w.Entities[subject]}, Level: w.Level,
	}
	e := t.newEvaluator(&pairWorld, 0)
	return func(at geom.Point) bool {
		pairWorld.Bodies[0].Pos = at
		return e.alwaysSees(1) || e.within(&e.own, 1, 0) && e.inSight(&e.own, 1)
	}
}
