package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// worker is the state that one thread has in one channel. Only that thread
// touches it. Each strategy embeds a worker, and builds its steps from the
// operations in sync.go and fire.go. This file runs those steps.
type worker struct {
	id        int
	channel   *channel
	algorithm algorithm // the strategy that embeds this worker
	thread    thread    // nil under the simulated scheduler

	store     *replicaStore
	syncIndex depot.Index

	tasks   []action
	started int      // how many of the tasks have been started
	move    action   // the move in progress
	next    StepKind // the next step of move, or finished

	pairCount int // pairs that this worker has entered, minus pairs that it has left
	costs     Costs
	trace     stepTrace

	// Scratch buffers.
	changes          []grid.Change
	nearby, subjects []world.Slot
	fired            []Event
	single           [1]Event
}

// replica returns a Grid that holds the depot's actions up to the worker's SyncIndex and nothing else. Even
// the worker's own moves reach it through the depot. The Grid is valid until the end of the current step.
func (w *worker) replica() *grid.Grid { return w.store.gridAt(w.syncIndex) }

// Busy implements sched.Worker.
func (w *worker) Busy() bool { return w.next != finished }

// Ready implements sched.Worker.
func (w *worker) Ready() bool { return w.algorithm.ready(w.next) }

// Step implements sched.Worker.
func (w *worker) Step(skippedTurns int) { w.takeStep(Wait{Turns: skippedTurns}) }

// takeStep takes the next step, which must be ready.
func (w *worker) takeStep(waited Wait) {
	kind := w.next
	w.traceStepStart(kind, waited)
	w.next = w.algorithm.step(kind)
	if w.next == kind {
		return // The step will be tried again.
	}
	w.traceStepEnd()
	if w.next == finished {
		w.startNextTask()
	}
}

func (w *worker) startNextTask() {
	if w.started == len(w.tasks) {
		w.tasks, w.started = w.tasks[:0], 0
		return
	}
	w.move, w.next = w.tasks[w.started], w.algorithm.firstStep()
	w.started++
}

// runTasks runs all the worker's tasks on the calling goroutine, with no scheduler.
func (w *worker) runTasks() {
	w.startNextTask()
	for w.Busy() {
		var waited Wait
		if !w.Ready() {
			waited = w.thread.spinUntil(w.Ready)
		}
		w.takeStep(waited)
	}
}

// relocate runs a single task on the calling goroutine, with no scheduler.
func (w *worker) relocate(a action) {
	w.tasks = append(w.tasks, a)
	w.runTasks()
}
