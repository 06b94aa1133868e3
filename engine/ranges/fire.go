package ranges

import (
	"slices"

	"aoiviz/engine/world"
)

// fire is the step that gives the events of both sides of a move, judged on
// the worker's own replica. One that stands still cannot notice a change, so
// the mover answers for it.
func (w *worker) fire(a action, deliver func(*worker, Event)) {
	w.begin(Fire, need{})
	defer w.end(Step{Kind: Fire, Entity: a.entity})
	w.firedAt = w.syncIndex
	w.near = w.replica.Affected(w.near, a.from, a.to)
	if a.despawn {
		// The grid may return more, and which would then decide where ghosts come in the order.
		w.near = slices.DeleteFunc(w.near, func(s world.Slot) bool { return !w.channel.rule.InRange(w.replica.At(s), a.from) })
		w.endPairs(a.entity)
		return
	}

	rule := w.channel.rule
	judge := func(pair world.Pair, was, is bool) {
		switch {
		case is && !was:
			deliver(w, w.event(pair, world.Enter, Moved))
		case was && !is:
			deliver(w, w.event(pair, world.Leave, Moved))
		}
	}
	for _, other := range w.near {
		if other == a.entity {
			continue
		}
		at := w.replica.At(other)
		judge(world.Pair{Observer: other, Subject: a.entity}, rule.InRange(at, a.from), rule.InRange(at, a.to))
		judge(world.Pair{Observer: a.entity, Subject: other}, rule.InRange(a.from, at), rule.InRange(a.to, at))
	}
}

// deliver passes an event on, whether or not it is a transition.
func (w *worker) deliver(e Event) {
	w.channel.pairs.apply(e.Event, func(bool) { w.channel.listener.event(e) })
}

// endPairs leaves every pair that a despawned entity is in. It goes by what
// was entered rather than by cells, so that no ghost outlives its entity.
func (w *worker) endPairs(gone world.Slot) {
	ch := w.channel
	leave := func(observer, subject world.Slot) {
		w.deliverOnce(w.event(world.Pair{Observer: observer, Subject: subject}, world.Leave, Despawned))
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

func (w *worker) event(pair world.Pair, t world.Transition, reason Reason) Event {
	return Event{
		Event:   world.Event{Pair: pair, Transition: t},
		Channel: w.channel.id, Reason: reason, Worker: uint8(w.id),
	}
}
