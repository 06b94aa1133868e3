package ranges

import (
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// recipeB races exactly as naive does, but its events pass the cached player
// set, which drops repeats. A ghost or a miss lasts until the next scan.
var recipeB = recipe{steps: []StepKind{Sync, Fire, Publish}, dropsRepeats: true}

// scan repairs one player's pairs from the worker's replica, except those whose
// subject it may have out of date.
func (w *worker) scan(player world.Slot, mode Scan, unsettled func(world.Slot) bool) {
	ch, at := w.channel, w.replica.At(player)
	repair := func(subject world.Slot, t world.Transition) {
		if unsettled == nil || !unsettled(subject) {
			w.deliver(world.Pair{Observer: player, Subject: subject}, t, Repaired)
		}
	}

	w.cached = ch.pairs.subjects(w.cached, player)
	w.costs.Scanned += len(w.cached)
	for _, subject := range w.cached {
		if !ch.rule.InRange(at, w.replica.At(subject)) {
			repair(subject, world.Leave)
		}
	}
	if mode == ScanLeaveOnly || !at.Player {
		return
	}

	w.near = w.replica.Affected(w.near, grid.Placement{}, at)
	w.costs.Scanned += len(w.near)
	for _, subject := range w.near {
		_, cached := branchless.Search(w.cached, subject)
		if !cached && subject != player && ch.rule.InRange(at, w.replica.At(subject)) {
			repair(subject, world.Enter)
		}
	}
}
