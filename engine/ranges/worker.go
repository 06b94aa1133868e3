package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// worker is one thread's part of one channel; only that thread touches it.
type worker struct {
	id      int
	channel *channel
	thread  thread // nil under the simulated scheduler

	// replica holds the depot's actions up to syncIndex and nothing else. Even
	// the worker's own moves reach it through the depot.
	replica   *grid.Grid
	syncIndex depot.Index
	firedAt   depot.Index // syncIndex at the last fire

	tasks    []action
	begun    int         // of tasks
	move     action      // that is under way
	steps    []StepKind  // that are left of it
	reserved depot.Index // its PropagateIndex
	guest

	entered      int // pairs, less those that it has left
	costs        Costs
	near, cached []world.Slot // scratch
	fetched      world.Slot   // see pool.Prefetch
}

// need is what a worker waits for. The zero need is nothing.
type need struct {
	written depot.Index // a slot to be readable
	room    depot.Index // a slot to be free
	job     *job
}

func (w *worker) has(n need) bool {
	switch d := w.channel.depot; {
	case n.job != nil:
		return n.job.ready()
	case n.room != 0:
		return d.HasRoom(n.room)
	default:
		return n.written <= w.syncIndex || d.Written(n.written)
	}
}

// need returns that of the next step.
func (w *worker) need() need {
	switch w.steps[0] {
	case CatchUp:
		return need{written: w.reserved - 1}
	case Await:
		return need{job: &w.own}
	default:
		return need{}
	}
}

// Busy implements sched.Worker.
func (w *worker) Busy() bool { return len(w.steps) > 0 }

// Ready implements sched.Worker.
func (w *worker) Ready() bool { return w.has(w.need()) }

// Step implements sched.Worker.
func (w *worker) Step(skipped int) { w.step(Wait{Turns: skipped}) }

// step takes the next one, whose need is met.
func (w *worker) step(waited Wait) {
	s, d := Step{Kind: w.steps[0], Entity: w.move.entity}, w.channel.depot
	switch s.Kind {
	case Sync:
		w.applyThrough(d.Head())
	case Reserve:
		w.reserved = d.Reserve()
		s.Index = Index(w.reserved)
	case CatchUp:
		s.Waited = waited
		w.costs.Spin.add(waited)
		w.applyThrough(w.reserved - 1)
	case Fire:
		w.fire(w.move)
	case Publish:
		w.store(Publish, d.Reserve(), w.move)
	case Write:
		w.store(Write, w.reserved, w.move)
	case Hop:
		w.hop()
	case Await:
		var over bool
		s.Waited, over = w.await(waited)
		if !over {
			return
		}
	case Repair, Idle:
	}
	if s.Kind != Publish && s.Kind != Write { // store has reported those
		w.end(s)
	}
	w.steps = w.steps[1:]
	if len(w.steps) > 0 {
		return
	}
	if hosting := w.host(); !hosting {
		w.nextTask()
	}
}

func (w *worker) nextTask() {
	if w.begun == len(w.tasks) {
		w.tasks, w.begun = w.tasks[:0], 0
		return
	}
	w.move, w.steps = w.tasks[w.begun], w.channel.recipe.steps
	w.begun++
}

// work runs the worker's tasks to their end, with no scheduler.
func (w *worker) work() {
	w.nextTask()
	for w.Busy() {
		w.step(w.thread.await(w, w.need()))
	}
}

// relocate is work, for one task.
func (w *worker) relocate(a action) {
	w.tasks = append(w.tasks, a)
	w.work()
}

// end reports a step that is done.
func (w *worker) end(s Step) {
	s.Channel, s.Worker, s.SyncIndex = w.channel.id, w.id, Index(w.syncIndex)
	w.channel.listener.step(s)
}

// store fills a reserved slot.
func (w *worker) store(kind StepKind, index depot.Index, a action) {
	ch := w.channel
	if !ch.depot.HasRoom(index) {
		w.spin(need{room: index})
	}
	w.costs.DepotDepth = max(w.costs.DepotDepth, int(ch.depot.Head()-ch.depot.Freed()))
	// Reported first, so that no trace has another worker read what is unwritten.
	ch.listener.relocation(Relocation{
		Entity: a.entity, From: placementOf(a.from), To: placementOf(a.to),
		Channel: ch.id, Worker: w.id, Synced: Index(w.firedAt), Index: Index(index),
	})
	w.end(Step{Kind: kind, Entity: a.entity, Index: Index(index)})
	ch.depot.Write(index, a)
}

func (w *worker) applyThrough(last depot.Index) {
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
func (w *worker) spin(n need) { w.costs.Spin.add(w.thread.await(w, n)) }

// idle is what a worker with no task does: it applies what is there.
func (w *worker) idle() {
	before := w.syncIndex
	w.drain()
	if w.syncIndex > before {
		w.end(Step{Kind: Idle, Entity: world.Nobody})
	}
}

// drain applies every action that has been written.
func (w *worker) drain() {
	for more := true; more; {
		more = w.applyNext()
	}
}
