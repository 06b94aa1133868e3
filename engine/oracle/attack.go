package oracle

import (
	"fmt"

	"aoiviz/engine/world"
)

// checkAttack compares the result of an attack with the true cells. This needs no history, so
// every attack is checked, even if its player is not tracked.
func (o *Oracle) checkAttack(a world.Attack) {
	pair := a.Pair(o.evidence.World)
	entities := o.evidence.World.Entities
	if a.Landed == (o.inRange(pair) && o.evidence.World.Bodies[pair.Observer].Player) {
		return
	}
	combat := stream(len(o.channels) - 1)
	f := o.newFinding(pair, combat, WrongHit)
	f.Ticks, f.Healed = 1, true

	verdict, rangeKind := "failed", Missed
	if a.Landed {
		verdict, rangeKind = "landed", Ghost
	}
	f.Cause = fmt.Sprintf("%s's attack %s at a gap of %d cells, with a range of %d",
		entities[a.Attacker].ID, verdict, o.cellDistance(pair), o.pairRange(pair))
	f.Tolerated = o.scanRepairs(f.Channel, rangeKind)
	if i, isOpen := o.searchOpen(pair, combat); isOpen {
		f.Tolerated = o.open[i].Tolerated
		f.Cause += fmt.Sprintf(": wrong since tick %d", o.open[i].From)
	}
	o.ended = append(o.ended, f)
}
