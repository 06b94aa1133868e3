package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
)

// listener is told what a channel's workers do. It is called on the workers' threads.
type listener interface {
	events([]Event) // it must not keep the slice
	suppressed(Event)
	relocation(Relocation)
	step(Step)
}

// channel is a running strategy: its workers and the state that they share.
type channel struct {
	id       Channel
	rule     grid.Rule
	workers  []*worker
	stores   []*replicaStore // one for all the workers if they are simulated, and otherwise one for each
	scanners []scanner       // by worker; empty if the strategy does not scan
	depot    *depot.Depot[action]
	pairs    pairSet
	listener listener

	// batch is nil unless the events of moves are applied to pairs a round at a time. A simulated
	// channel can do that if its strategy does not read the pairs in order to fire.
	batch *pairBatch
}

// threadedDepotSlots is the capacity of a depot that real threads share.
const threadedDepotSlots = 1024

// newChannels returns the channels of a strategy. A simulated channel starts with
// a depot of one slot, because each round grows the depot to the size that it needs.
func newChannels(config Config, rule grid.Rule, l listener) (channels []*channel) {
	for id, strategy := range config.Strategy.Channels() {
		ch := &channel{id: Channel(id), rule: rule, workers: make([]*worker, 0, config.Workers), listener: l}
		ch.depot = depot.New[action](1, config.Workers, 0)
		ch.stores = []*replicaStore{{grid: grid.New(rule), shared: config.Workers > 1}}
		if config.Schedule == Threads {
			ch.depot = depot.New[action](threadedDepotSlots, config.Workers, 0)
			ch.pairs.locks = &playerLocks{}
			ch.stores = make([]*replicaStore, config.Workers)
			for i := range ch.stores {
				ch.stores[i] = &replicaStore{grid: grid.New(rule)}
			}
		}
		strategySpecs[strategy].addWorkers(ch, config)
		channels = append(channels, ch)
	}
	return channels
}

// addWorker initializes w, the worker that a embeds, and adds it to the channel.
func (ch *channel) addWorker(w *worker, a algorithm) {
	*w = worker{id: len(ch.workers), channel: ch, algorithm: a, store: ch.stores[len(ch.workers)%len(ch.stores)], next: finished}
	ch.workers = append(ch.workers, w)
}

// copyFrom copies the state of another channel, whose replicas must have converged.
func (ch *channel) copyFrom(other *channel) {
	ch.resetDepot(ch.depot.Capacity(), other.depot.Head())
	ch.pairs.copyFrom(&other.pairs)
	for i, store := range ch.stores {
		store.grid = other.stores[i].grid.Clone()
	}
	for i, w := range ch.workers {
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
	for _, store := range ch.stores {
		store.first, store.at = head, head
	}
}

// converge brings every replica up to date, by running each worker as if it were idle.
func (ch *channel) converge() {
	for _, w := range ch.workers {
		w.idle()
	}
	for _, store := range ch.stores {
		store.commit()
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
		for _, store := range ch.stores {
			store.grid.Place(r.Entity, r.To.toGrid())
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
