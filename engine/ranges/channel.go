package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
)

// listener is told what a channel's workers do. It is called on the workers' threads.
type listener interface {
	event(Event)
	suppressed(Event)
	relocation(Relocation)
	step(Step)
}

// channel is a running strategy: its workers and the state that they share.
type channel struct {
	id       Channel
	rule     grid.Rule
	workers  []*worker
	scanners []scanner // by worker; empty if the strategy does not scan
	depot    *depot.Depot[action]
	pairs    pairSet
	listener listener
}

// threadedDepotSlots is the capacity of a depot that real threads share.
const threadedDepotSlots = 1024

// newChannels returns the channels of a strategy. A simulated channel starts with
// a depot of one slot, because each round grows the depot to the size that it needs.
func newChannels(config Config, rule grid.Rule, l listener) (channels []*channel) {
	for id, strategy := range config.Strategy.Channels() {
		ch := &channel{id: Channel(id), rule: rule, workers: make([]*worker, 0, config.Workers), listener: l}
		ch.depot = depot.New[action](1, config.Workers, 0)
		if config.Schedule == Threads {
			ch.depot = depot.New[action](threadedDepotSlots, config.Workers, 0)
			ch.pairs.locks = &playerLocks{}
		}
		strategySpecs[strategy].addWorkers(ch, config)
		channels = append(channels, ch)
	}
	return channels
}

// addWorker initializes w, the worker that a embeds, and adds it to the channel.
func (ch *channel) addWorker(w *worker, a algorithm) {
	*w = worker{id: len(ch.workers), channel: ch, algorithm: a, replica: grid.New(ch.rule), next: finished}
	ch.workers = append(ch.workers, w)
}

// copyFrom copies the state of another channel, whose replicas must have converged.
func (ch *channel) copyFrom(other *channel) {
	ch.resetDepot(ch.depot.Capacity(), other.depot.Head())
	ch.pairs.entries = other.pairs.cloneEntries()
	for i, w := range ch.workers {
		w.replica = other.workers[i].replica.Clone()
		w.pairCount = other.workers[i].pairCount
	}
}

// resetDepot replaces the depot with an empty depot whose next index is head+1.
// The replicas must have converged.
func (ch *channel) resetDepot(capacity int, head depot.Index) {
	ch.depot = depot.New[action](capacity, len(ch.workers), head)
	for _, w := range ch.workers {
		w.syncIndex = head
	}
}

// converge brings every replica up to date, by running each worker as if it were idle.
func (ch *channel) converge() {
	for _, w := range ch.workers {
		w.idle()
	}
}

// replay puts the channel in the state that it had after a recorded tick.
func (ch *channel) replay(o *Outcome) {
	head := ch.depot.Head()
	for _, r := range o.Relocations {
		if r.Channel != ch.id {
			continue
		}
		head++
		for _, w := range ch.workers {
			w.replica.Place(r.Entity, r.To.toGrid())
		}
	}
	for _, e := range o.Events {
		if e.Channel == ch.id && ch.pairs.apply(e.Event) {
			ch.workers[0].countPair(e.Event)
		}
	}
	if head != ch.depot.Head() {
		ch.resetDepot(ch.depot.Capacity(), head)
	}
}
