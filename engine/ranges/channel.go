package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
)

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
	rule      grid.Rule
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
func newChannels(config Config, rule grid.Rule, l listener) (channels []*channel) {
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
func (ch *channel) restart(capacity int, head depot.Index) {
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

// replay leaves the channel as a recorded tick did.
func (ch *channel) replay(o *Outcome) {
	head := ch.depot.Head()
	for _, r := range o.Relocations {
		if r.Channel != ch.id {
			continue
		}
		head++
		for _, w := range ch.workers {
			w.replica.Place(r.Entity, r.To.inGrid())
		}
	}
	for _, e := range o.Events {
		if e.Channel == ch.id && ch.pairs.apply(e.Event) {
			ch.workers[0].count(e.Event)
		}
	}
	if head != ch.depot.Head() {
		ch.restart(ch.depot.Capacity(), head)
	}
}
