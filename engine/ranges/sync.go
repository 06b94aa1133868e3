// This file has the depot operations that the strategies are built from.

package ranges

import "aoiviz/engine/internal/depot"

// sync applies every action in the depot to the worker's replica.
func (w *worker) sync() { w.syncTo(w.channel.depot.Head()) }

// syncTo applies the actions up to and including last. It spins on a slot that is
// reserved but not written yet.
func (w *worker) syncTo(last depot.Index) {
	for w.syncIndex < last {
		if !w.applyNext() {
			next := w.syncIndex + 1
			w.spinUntil(func() bool { return w.syncIndex >= next || w.channel.depot.Written(next) })
		}
	}
}

// syncWritten applies actions until it reaches a slot that is not written. It never waits.
func (w *worker) syncWritten() {
	for more := true; more; {
		more = w.applyNext()
	}
}

// applyNext applies the next action if it has been written, and reports whether it did.
func (w *worker) applyNext() bool {
	d := w.channel.depot
	if !d.Written(w.syncIndex + 1) {
		return false
	}
	w.syncIndex++
	w.store.add(w.syncIndex, d.Read(w.syncIndex))
	return true
}

// idle is what a worker does when it has no task.
func (w *worker) idle() {
	before := w.syncIndex
	w.syncWritten()
	if w.syncIndex > before {
		w.traceBackgroundStep(Idle)
	}
}

// publish appends an action to the depot.
func (w *worker) publish(a action) { w.write(w.reserve(), a) }

// reserve takes the next slot of the depot. The worker must write that slot later.
func (w *worker) reserve() depot.Index {
	index := w.channel.depot.Reserve()
	w.traceReserve(index)
	return index
}

// write fills a reserved slot. It spins while the depot is full.
func (w *worker) write(index depot.Index, a action) {
	d := w.channel.depot
	if !d.HasRoom(index) {
		w.spinUntil(func() bool { return d.HasRoom(index) })
	}
	w.traceWrite(index, a)
	d.Write(index, a)
}

// spinUntil waits in the middle of a step. Only a real thread needs to do this: a
// simulated worker publishes in a single step, and its depot always has room.
func (w *worker) spinUntil(done func() bool) { w.costs.Spin.add(w.thread.spinUntil(done)) }
