package oracle

import (
	"fmt"

	"aoiviz/engine/world"
)

// judgeAttack holds a verdict against the true cells. That needs no history, so
// every attack is judged, whoever is being followed.
func (o *Oracle) judgeAttack(a world.Attack) {
	pair := a.Pair(o.now.World)
	entities := o.now.World.Entities
	if a.Landed == (o.inRange(pair) && entities[a.Attacker].Instance == entities[a.Target].Instance) {
		return
	}
	combat := lane(len(o.channels) - 1)
	f := o.begin(pair, combat, WrongHit)
	f.Ticks, f.Healed = 1, true

	verdict, underneath := "failed", Missed
	if a.Landed {
		verdict, underneath = "landed", Ghost
	}
	f.Cause = fmt.Sprintf("%s's attack %s at a gap of %d cells, with a range of %d",
		entities[a.Attacker].ID, verdict, o.gap(pair), o.cells(pair))
	f.Tolerated = o.scanRepairs(f.Channel, underneath)
	if i, stands := o.search(pair, combat); stands {
		f.Tolerated = o.open[i].Tolerated
		f.Cause += fmt.Sprintf(": wrong since tick %d", o.open[i].From)
	}
	o.ended = append(o.ended, f)
}
