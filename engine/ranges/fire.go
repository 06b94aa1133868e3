// This file has the event operations that the strategies are built from.

package ranges

import (
	"slices"

	"aoiviz/engine/world"
)

// fire works out the events of a move from the worker's own replica, and passes
// each event to emit. An entity that stands still does no work, so the mover fires
// the events of both sides: for the players that enter or leave the mover's range,
// and for the entities whose range the mover enters or leaves.
//
// A despawn is the same under every strategy, and does not use emit.
func (w *worker) fire(a action, emit func(Event)) {
	w.traceFire()
	rule := &w.channel.rule
	w.nearby = w.replica.Affected(w.nearby, a.from, a.to)
	if a.despawn {
		// Affected may return extra entities. They are dropped so that the order of
		// the ghosts' Leave events does not depend on the grid's layout.
		w.nearby = slices.DeleteFunc(w.nearby, func(s world.Slot) bool { return !rule.InRange(w.replica.At(s), a.from) })
		w.endPairs(a.entity, w.nearby)
		return
	}

	w.prefetchSink += w.channel.pairs.prefetch(w.nearby)
	emitChange := func(observer, subject world.Slot, wasInRange, isInRange bool) {
		if isInRange && !wasInRange {
			emit(w.newEvent(observer, subject, world.Enter, Moved))
		} else if wasInRange && !isInRange {
			emit(w.newEvent(observer, subject, world.Leave, Moved))
		}
	}
	for _, other := range w.nearby {
		if other != a.entity {
			otherAt := w.replica.At(other)
			otherSaw, moverSaw := rule.InRangeBothWays(&otherAt, &a.from)
			otherSees, moverSees := rule.InRangeBothWays(&otherAt, &a.to)
			emitChange(other, a.entity, otherSaw, otherSees)
			emitChange(a.entity, other, moverSaw, moverSees)
		}
	}
}

func (w *worker) newEvent(observer, subject world.Slot, t world.Transition, reason Reason) Event {
	return Event{
		Event:   world.Event{Pair: world.Pair{Observer: observer, Subject: subject}, Transition: t},
		Channel: w.channel.id, Reason: reason, Worker: uint8(w.id),
	}
}

// emit records an event in the channel's pairs and sends it to the listener, even
// if it repeats an earlier event.
func (w *worker) emit(e Event) {
	pairs := &w.channel.pairs
	pairs.lock(e.Observer)
	changed := pairs.apply(e.Event)
	w.channel.listener.event(e)
	if changed {
		w.countPair(e.Event)
	}
	pairs.unlock(e.Observer)
}

// endPairs emits Leave for every entered pair that a despawned entity is in. It
// uses the entered pairs and not the cells, so that no ghost outlives its entity.
// nearbyPlayers are the likely observers, which are tried first.
func (w *worker) endPairs(despawned world.Slot, nearbyPlayers []world.Slot) {
	pairs := &w.channel.pairs
	w.subjects = pairs.copySubjects(w.subjects, despawned)
	for _, subject := range w.subjects {
		w.endPair(despawned, subject)
	}
	for _, player := range nearbyPlayers {
		w.endPair(player, despawned)
	}
	// An observer that remains has a ghost of the entity, and could be anywhere.
	for player := 0; player < len(pairs.entries) && pairs.hasObservers(despawned); player++ {
		w.endPair(world.Slot(player), despawned)
	}
}

// endPair emits Leave for a pair if the pair is entered.
func (w *worker) endPair(observer, subject world.Slot) {
	pairs, e := &w.channel.pairs, w.newEvent(observer, subject, world.Leave, Despawned)
	pairs.lock(observer)
	if pairs.apply(e.Event) {
		w.channel.listener.event(e)
		w.countPair(e.Event)
	}
	pairs.unlock(observer)
}
