package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// action is a SynchronizeAction: a Push if from is absent, a Pop if to is, and
// otherwise a Migrate. It stays within one Region.
type action struct {
	entity   world.Slot
	from, to Placement
	despawn  bool
}

func (a action) region() world.Region {
	if a.to.Present {
		return a.to.Region
	}
	return a.from.Region
}

// channel is one strategy at work: its workers, and all that they share.
type channel struct {
	id        Channel
	strategy  Strategy
	relocate  relocator
	rule      Rule
	workers   []*worker
	depot     *depot.Depot[action]
	pairs     pairSet
	executors map[world.Region]*executor
	outcome   *Outcome
}

func newChannel(id Channel, strategy Strategy, rule Rule, workers int, outcome *Outcome) *channel {
	ch := &channel{
		id: id, strategy: strategy, relocate: strategy.relocator(), rule: rule, outcome: outcome,
		depot:     depot.New[action](1, workers, 0),
		executors: map[world.Region]*executor{},
	}
	for i := range workers {
		ch.workers = append(ch.workers, &worker{id: i, channel: ch, replica: grid.New(rule)})
	}
	return ch
}

// clone copies a channel whose replicas have converged.
func (ch *channel) clone(outcome *Outcome) *channel {
	c := newChannel(ch.id, ch.strategy, ch.rule, len(ch.workers), outcome)
	c.depot = depot.New[action](1, len(ch.workers), ch.depot.Head())
	c.pairs = ch.pairs.clone()
	for i, w := range c.workers {
		w.replica, w.syncIndex = ch.workers[i].replica.Clone(), ch.workers[i].syncIndex
	}
	return c
}

// deliver passes an event on, whether or not it is a transition.
func (ch *channel) deliver(_ *worker, e Event) {
	ch.pairs.apply(e.Event)
	ch.outcome.Events = append(ch.outcome.Events, e)
}

// deliverOnce passes an event on only if it changes the cached set.
func (ch *channel) deliverOnce(w *worker, e Event) {
	switch changed := ch.pairs.apply(e.Event); {
	case changed:
		ch.outcome.Events = append(ch.outcome.Events, e)
		if e.Reason == Repaired {
			w.costs.Repairs++
		}
	case e.Reason == Moved:
		w.costs.Suppressed++
	}
}

// makeRoom sizes an empty depot for n actions. A simulated worker with no task
// does not read until the round ends, so a smaller one would never drain.
func (ch *channel) makeRoom(n int) {
	if ch.depot.Capacity() < n {
		ch.depot = depot.New[action](2*n, len(ch.workers), ch.depot.Head())
	}
}

// converge has every worker sync, as an idle one does.
func (ch *channel) converge() {
	for _, w := range ch.workers {
		w.applyThrough(ch.depot.Head())
	}
}
