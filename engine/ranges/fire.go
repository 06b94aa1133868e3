// This file has the event operations that the strategies are built from.

package ranges

import (
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// fire works out the events of a move from the worker's own replica, and passes
// them to emit. An entity that stands still does no work, so the mover fires
// the events of both sides: for the players that enter or leave the mover's range,
// and for the entities whose range the mover enters or leaves.
//
// A despawn is the same under every strategy, and does not use emit.
func (w *worker) fire(a action, emit func([]Event)) {
	w.traceFire()
	w.changes = w.replica().Changes(w.changes, a.entity, &a.from, &a.to)
	if a.despawn {
		w.endPairs(a.entity, w.changes)
		return
	}

	// Both events are written, and each is kept only if its pair changed. The CPU could not predict a branch.
	events, count := slices.Grow(w.fired[:0], 2*len(w.changes))[:2*len(w.changes)], 0
	channel, worker := w.channel.id, uint8(w.id)
	add := func(observer, subject world.Slot, c grid.Change, pair grid.Relation) {
		e := &events[count]
		e.Observer, e.Subject, e.Transition = observer, subject, world.Transition(branchless.Bit(c.After&pair != 0))
		e.Channel, e.Reason, e.Worker = channel, Moved, worker
		count += int(branchless.Bit((c.Before^c.After)&pair != 0))
	}
	for _, c := range w.changes {
		add(c.Other, a.entity, c, grid.OtherSees)
		add(a.entity, c.Other, c, grid.MoverSees)
	}
	w.fired = events[:count]
	emit(w.fired)
}

func (w *worker) newEvent(observer, subject world.Slot, t world.Transition, reason Reason) Event {
	return Event{
		Event:   world.Event{Pair: world.Pair{Observer: observer, Subject: subject}, Transition: t},
		Channel: w.channel.id, Reason: reason, Worker: uint8(w.id),
	}
}

// emit records events in the channel's pairs and sends them to the listener, even
// if they repeat earlier events.
func (w *worker) emit(events []Event) {
	ch := w.channel
	if ch.batch != nil { // the events reach the pairs when the round ends
		ch.listener.events(events)
		return
	}
	for i, e := range events {
		ch.pairs.lock(e.Observer)
		changed := ch.pairs.apply(e.Event)
		ch.listener.events(events[i : i+1])
		if changed {
			w.countPair(e.Event)
		}
		ch.pairs.unlock(e.Observer)
	}
}

// notify sends one event to the listener.
func (w *worker) notify(e Event) {
	w.single[0] = e
	w.channel.listener.events(w.single[:])
}

// endPairs emits Leave for every entered pair that a despawned entity is in. It
// uses the entered pairs and not the cells, so that no ghost outlives its entity.
// The entities in changes are the likely observers, which are tried first.
func (w *worker) endPairs(despawned world.Slot, changes []grid.Change) {
	pairs := &w.channel.pairs
	w.subjects = pairs.copySubjects(w.subjects, despawned)
	for _, subject := range w.subjects {
		w.endPair(despawned, subject)
	}
	for _, c := range changes {
		if c.Before&grid.OtherSees != 0 {
			w.endPair(c.Other, despawned)
		}
	}
	// An observer that remains has a ghost of the entity, and could be anywhere.
	for player := 0; player < len(pairs.subjects) && pairs.hasObservers(despawned); player++ {
		w.endPair(world.Slot(player), despawned)
	}
}

// endPair emits Leave for a pair if the pair is entered.
func (w *worker) endPair(observer, subject world.Slot) {
	pairs, e := &w.channel.pairs, w.newEvent(observer, subject, world.Leave, Despawned)
	pairs.lock(observer)
	if pairs.apply(e.Event) {
		w.notify(e)
		w.countPair(e.Event)
	}
	pairs.unlock(observer)
}
