package ranges

import (
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// worker is one thread's part of one channel. Its methods that begin with
// w.turn are the steps that strategies are written in: other workers may run
// between any two.
type worker struct {
	id      int
	channel *channel
	tasks   []action
	turn    func() (skipped int)

	// replica holds the depot's actions up to syncIndex and nothing else. Even
	// the worker's own moves reach it through the depot.
	replica   *grid.Grid
	syncIndex Index
	firedAt   Index // syncIndex at the last fire

	// What the next step waits for, if anything.
	needs  Index
	posted *job

	costs        Costs
	near, cached []world.Slot // scratch
}

// Work implements sched.Worker.
func (w *worker) Work(turn func() int) {
	w.turn = turn
	for _, a := range w.tasks {
		w.channel.relocate(w, a)
	}
	w.tasks = w.tasks[:0]
}

// Ready implements sched.Worker.
func (w *worker) Ready() bool {
	if w.posted != nil {
		return w.posted.ready()
	}
	return w.needs <= w.syncIndex || w.channel.depot.Written(w.needs)
}

// sync applies all that has been published so far.
func (w *worker) sync() {
	w.turn()
	w.applyThrough(w.channel.depot.Head())
}

// reserve takes the next PropagateIndex.
func (w *worker) reserve(action) Index {
	w.turn()
	return w.channel.depot.Reserve()
}

// catchUp applies every action before index, spinning until they are written.
func (w *worker) catchUp(index Index) {
	w.needs = index - 1
	w.costs.Spin += w.turn()
	w.applyThrough(index - 1)
}

// publish appends an action to the depot.
func (w *worker) publish(a action) {
	w.turn()
	w.store(w.channel.depot.Reserve(), a)
}

// write fills a reserved slot.
func (w *worker) write(index Index, a action) {
	w.turn()
	w.store(index, a)
}

func (w *worker) store(index Index, a action) {
	ch := w.channel
	ch.depot.Write(index, a)
	w.costs.DepotDepth = max(w.costs.DepotDepth, int(ch.depot.Head()-ch.depot.Freed()))
	ch.outcome.Relocations = append(ch.outcome.Relocations, Relocation{
		Entity: a.entity, From: a.from, To: a.to,
		Channel: ch.id, Worker: w.id, Synced: w.firedAt, Index: index,
	})
}

func (w *worker) applyThrough(last Index) {
	for w.syncIndex < last {
		w.syncIndex++
		a := w.channel.depot.Read(w.syncIndex)
		w.replica.Place(a.entity, a.to)
	}
}
