// The naive strategy shows the bug that the other strategies solve.
//
// Steps:   sync; fire events; publish.
// Promise: none.
// Cost:    nothing beyond those steps, because a worker never waits its turn.
//
// Two workers can both sync before either publishes. Each worker then judges
// the other worker's entity by a cell that the entity has already left. The
// result is a duplicate event, a ghost (a pair that is entered but out of
// range) or a miss (a pair that is in range but not entered).

package ranges

// naiveWorker runs the naive strategy. It needs no state of its own.
type naiveWorker struct{ worker }

func addNaiveWorkers(ch *channel, config Config) {
	for range config.Workers {
		w := &naiveWorker{}
		ch.addWorker(&w.worker, w)
	}
}

func (*naiveWorker) firstStep() StepKind { return Sync }

func (w *naiveWorker) step(kind StepKind) (next StepKind) {
	switch kind {
	case Sync:
		// Apply the moves that have been published so far.
		w.sync()
		return Fire

	case Fire:
		// This is the bug: the replica lacks every move that was published since
		// the sync, and every move that another worker is still making.
		w.fire(w.move, w.emit)
		return Publish

	case Publish:
		// Only now can the other workers learn of the move.
		w.publish(w.move)
		return finished

	default:
		panic(unexpectedStep(kind))
	}
}

func (*naiveWorker) ready(StepKind) bool { return true }
