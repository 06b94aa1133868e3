package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Reveals returns a test of whether a player who came to stand at a spot would see a
// subject: one with the radii of own, and no reason not to but distance and sight. The
// test holds w as it is now, and is for one goroutine at a time.
func Reveals(config Config, w *world.World, subject world.Slot, own world.Standing) func(at geom.Point) bool {
	t := NewTracker(config)
	t.occluders.update(w.Obstacles)
	both := world.World{
		Bodies: []world.Body{{}, w.Bodies[subject]}, Entities: []world.Entity{{Standing: own}, w.Entities[subject]}, Level: w.Level,
	}
	j := t.judge(&both, 0)
	return func(at geom.Point) bool {
		both.Bodies[0].Pos = at
		return j.within(1, j.enterCm) && j.inSight(1)
	}
}
