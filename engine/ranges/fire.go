package ranges

import (
	"slices"

	"aoiviz/engine/world"
)

// fire is the step that gives the events of both sides of a move, judged on
// the worker's own replica. One that stands still cannot notice a change, so
// the mover answers for it.
func (w *worker) fire(a action) {
	w.firedAt = w.syncIndex
	w.near = w.replica.Affected(w.near, a.from, a.to)
	if a.despawn {
		// The grid may return more, and which would then decide where ghosts come in the order.
		w.near = slices.DeleteFunc(w.near, func(s world.Slot) bool { return !w.channel.rule.InRange(w.replica.At(s), a.from) })
		w.endPairs(a.entity)
		return
	}

	w.fetched += w.channel.pairs.fetch(w.near)
	rule := &w.channel.rule
	judge := func(observer, subject world.Slot, was, is bool) {
		pair := world.Pair{Observer: observer, Subject: subject}
		if is && !was {
			w.deliver(pair, world.Enter, Moved)
		} else if was && !is {
			w.deliver(pair, world.Leave, Moved)
		}
	}
	for _, other := range w.near {
		if other != a.entity {
			at := w.replica.At(other)
			watchedFrom, watchesFrom := rule.Between(&at, &a.from)
			watchedTo, watchesTo := rule.Between(&at, &a.to)
			judge(other, a.entity, watchedFrom, watchedTo)
			judge(a.entity, other, watchesFrom, watchesTo)
		}
	}
}

// deliver records an event and passes it on. One that is no transition goes on too,
// if it comes from a move and the strategy has no cached set to stop it.
func (w *worker) deliver(pair world.Pair, t world.Transition, reason Reason) {
	ch := w.channel
	e := Event{Event: world.Event{Pair: pair, Transition: t}, Channel: ch.id, Reason: reason, Worker: uint8(w.id)}

	// All under the player's lock, so that events are heard in the order that they were applied.
	ch.pairs.locks.lock(pair.Observer)
	changed := ch.pairs.apply(e.Event)
	switch {
	case changed || reason == Moved && !ch.recipe.dropsRepeats:
		ch.listener.event(e)
		if reason == Repaired {
			w.costs.Repairs++
		}
	case reason == Moved:
		ch.listener.suppressed(e)
		w.costs.Suppressed++
	}
	if changed {
		w.count(e.Event) // only now, so that a subject is watched for as long as its Leave is being heard
	}
	ch.pairs.locks.unlock(pair.Observer)
}

// endPairs leaves every pair that a despawned entity is in. It goes by what
// was entered rather than by cells, so that no ghost outlives its entity.
func (w *worker) endPairs(gone world.Slot) {
	ch := w.channel
	leave := func(observer, subject world.Slot) {
		w.deliver(world.Pair{Observer: observer, Subject: subject}, world.Leave, Despawned)
	}
	w.cached = ch.pairs.subjects(w.cached, gone)
	for _, subject := range w.cached {
		leave(gone, subject)
	}
	for _, player := range w.near {
		leave(player, gone)
	}
	// Only a ghost is watched from farther away.
	for player := 0; player < len(ch.pairs.entries) && ch.pairs.watched(gone); player++ {
		leave(world.Slot(player), gone)
	}
}
