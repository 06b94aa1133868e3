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

// actions yields what takes an entity from one Placement to another. To change
// Region is to leave one and enter the other.
func actions(entity world.Slot, from, to Placement) func(func(action) bool) {
	return func(yield func(action) bool) {
		if from.Present && to.Present && from.Region != to.Region {
			if !yield(action{entity: entity, from: from}) {
				return
			}
			from = Placement{}
		}
		if from != to {
			yield(action{entity: entity, from: from, to: to, despawn: !to.Present})
		}
	}
}

func (a action) region() world.Region {
	if a.to.Present {
		return a.to.Region
	}
	return a.from.Region
}

// listener hears what a channel's workers do, on their own threads.
type listener interface {
	event(Event)
	suppressed(Event)
	relocation(Relocation)
	step(Step)
}

// channel is one strategy at work: its workers, and all that they share.
type channel struct {
	id        Channel
	strategy  Strategy
	recipe    *recipe
	rule      Rule
	workers   []*worker
	depot     *depot.Depot[action]
	pairs     pairSet
	executors executorSet
	listener  listener
}

// threadedDepotSlots bounds the depot that real threads share.
const threadedDepotSlots = 1024

// newChannels returns the channels of a strategy. Their depots are as small as
// can be unless threaded, because a simulation sizes them for each round.
func newChannels(config Config, rule Rule, l listener) (channels []*channel) {
	for id, strategy := range config.Strategy.Channels() {
		ch := &channel{id: Channel(id), strategy: strategy, recipe: recipes[strategy], rule: rule, listener: l}
		ch.depot = depot.New[action](1, config.Workers, 0)
		if config.Schedule == Threads {
			ch.depot = depot.New[action](threadedDepotSlots, config.Workers, 0)
			ch.pairs.locks = &playerLocks{}
		}
		for i := range config.Workers {
			ch.workers = append(ch.workers, &worker{id: i, channel: ch, replica: grid.New(rule)})
		}
		channels = append(channels, ch)
	}
	return channels
}

// copyFrom takes on the state of a channel whose replicas have converged.
func (ch *channel) copyFrom(other *channel) {
	ch.restart(ch.depot.Capacity(), other.depot.Head())
	ch.pairs.entries = other.pairs.cloneEntries()
	for i, w := range ch.workers {
		w.replica = other.workers[i].replica.Clone()
		w.entered = other.workers[i].entered
	}
}

// restart gives converged workers an empty depot that carries on from head.
func (ch *channel) restart(capacity int, head Index) {
	ch.depot = depot.New[action](capacity, len(ch.workers), head)
	for _, w := range ch.workers {
		w.syncIndex = head
	}
}

// converge has every worker sync, as an idle one does.
func (ch *channel) converge() {
	for _, w := range ch.workers {
		w.idle()
	}
}
