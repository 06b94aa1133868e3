package ranges

import (
	"slices"

	"aoiviz/engine/world"
)

// relocateB races exactly as naive does, but its events pass the cached player
// set, which drops repeats. A ghost or a miss lasts until the next scan.
func relocateB(w *worker, a action) {
	w.sync(a)
	w.fire(a, (*worker).deliverOnce)
	w.publish(a)
}

// deliverOnce passes an event on only if it changes the cached set.
func (w *worker) deliverOnce(e Event) {
	w.channel.pairs.apply(e.Event, func(changed bool) {
		switch {
		case changed:
			w.channel.listener.event(e)
			if e.Reason == Repaired {
				w.costs.Repairs++
			}
		case e.Reason == Moved:
			w.channel.listener.suppressed(e)
			w.costs.Suppressed++
		}
	})
}

// scan repairs one player's pairs from the worker's replica, except those whose
// subject it may have out of date.
func (w *worker) scan(player world.Slot, mode Scan, unsettled func(world.Slot) bool) {
	ch, at := w.channel, w.replica.At(player)
	repair := func(subject world.Slot, t world.Transition) {
		if unsettled == nil || !unsettled(subject) {
			w.deliverOnce(w.event(world.Pair{Observer: player, Subject: subject}, t, Repaired))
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

	w.near = w.replica.Affected(w.near, Placement{}, at)
	w.costs.Scanned += len(w.near)
	for _, subject := range w.near {
		_, cached := slices.BinarySearch(w.cached, subject)
		if !cached && subject != player && ch.rule.InRange(at, w.replica.At(subject)) {
			repair(subject, world.Enter)
		}
	}
}
