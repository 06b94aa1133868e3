package ranges

import (
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// worker is one thread's part of one channel; only that thread touches it. Its
// methods that begin with w.begin are the steps that strategies are written
// in: other workers may run between any two.
type worker struct {
	id      int
	channel *channel

	// turn is the scheduler. It returns once the worker is ready and may go on.
	turn  func() Wait
	next  StepKind
	needs need

	// replica holds the depot's actions up to syncIndex and nothing else. Even
	// the worker's own moves reach it through the depot.
	replica   *grid.Grid
	syncIndex Index
	firedAt   Index // syncIndex at the last fire

	tasks        []action
	costs        Costs
	near, cached []world.Slot // scratch
}

// need is what a worker waits for. The zero need is nothing.
type need struct {
	written Index // a slot to be readable
	room    Index // a slot to be free
	job     *job
}

// Ready reports whether the worker's need is met.
func (w *worker) Ready() bool {
	switch d, n := w.channel.depot, w.needs; {
	case n.job != nil:
		return n.job.ready()
	case n.room != 0:
		return d.HasRoom(n.room)
	default:
		return n.written <= w.syncIndex || d.Written(n.written)
	}
}

// begin starts a step, once its need is met.
func (w *worker) begin(kind StepKind, n need) Wait {
	w.next, w.needs = kind, n
	return w.turn()
}

// end reports a step that is done.
func (w *worker) end(s Step) {
	s.Channel, s.Worker, s.SyncIndex = w.channel.id, w.id, w.syncIndex
	w.channel.listener.step(s)
}

// sync applies all that has been published so far.
func (w *worker) sync(a action) {
	w.begin(Sync, need{})
	w.applyThrough(w.channel.depot.Head())
	w.end(Step{Kind: Sync, Entity: a.entity})
}

// reserve takes the next PropagateIndex.
func (w *worker) reserve(a action) Index {
	w.begin(Reserve, need{})
	index := w.channel.depot.Reserve()
	w.end(Step{Kind: Reserve, Entity: a.entity, Index: index})
	return index
}

// catchUp applies every action before index, spinning until they are written.
func (w *worker) catchUp(index Index, a action) {
	waited := w.begin(CatchUp, need{written: index - 1})
	w.costs.Spin.add(waited)
	w.applyThrough(index - 1)
	w.end(Step{Kind: CatchUp, Entity: a.entity, Waited: waited})
}

// publish appends an action to the depot.
func (w *worker) publish(a action) {
	w.begin(Publish, need{})
	w.store(Publish, w.channel.depot.Reserve(), a)
}

// write fills a reserved slot.
func (w *worker) write(index Index, a action) {
	w.begin(Write, need{})
	w.store(Write, index, a)
}

func (w *worker) store(kind StepKind, index Index, a action) {
	ch := w.channel
	if !ch.depot.HasRoom(index) {
		w.spin(need{room: index})
	}
	w.costs.DepotDepth = max(w.costs.DepotDepth, int(ch.depot.Head()-ch.depot.Freed()))
	// Reported first, so that no trace has another worker read what is unwritten.
	ch.listener.relocation(Relocation{
		Entity: a.entity, From: a.from, To: a.to,
		Channel: ch.id, Worker: w.id, Synced: w.firedAt, Index: index,
	})
	w.end(Step{Kind: kind, Entity: a.entity, Index: index})
	ch.depot.Write(index, a)
}

func (w *worker) applyThrough(last Index) {
	for w.syncIndex < last {
		if !w.applyNext() {
			w.spin(need{written: w.syncIndex + 1})
		}
	}
}

// applyNext applies one action, if it has been written.
func (w *worker) applyNext() bool {
	d := w.channel.depot
	if !d.Written(w.syncIndex + 1) {
		return false
	}
	w.syncIndex++
	a := d.Read(w.syncIndex)
	w.replica.Place(a.entity, a.to)
	return true
}

// spin waits in the middle of a step. Only a real thread has to: a simulated
// one publishes in one piece, to a depot that always has room.
func (w *worker) spin(n need) {
	w.needs = n
	w.costs.Spin.add(w.turn())
}

// idle is what a worker with no task does: it applies what is there.
func (w *worker) idle() {
	if before := w.syncIndex; w.drain() > before {
		w.end(Step{Kind: Idle, Entity: world.Nobody})
	}
}

func (w *worker) drain() Index {
	for more := true; more; {
		more = w.applyNext()
	}
	return w.syncIndex
}

// work runs the worker's tasks.
func (w *worker) work() {
	for _, a := range w.tasks {
		w.channel.relocate(w, a)
	}
	w.tasks = w.tasks[:0]
}

// Work implements sched.Worker.
func (w *worker) Work(turn func() (skipped int)) {
	w.turn = func() Wait { return Wait{Turns: turn()} }
	w.work()
}
