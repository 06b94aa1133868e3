// Strategy A-2 fixes a move's position in the depot before it fires the move's events.
//
// Steps:   reserve the next PropagateIndex in the shared depot; apply everything
//          from the worker's SyncIndex up to that index, spinning on slots that
//          are not written yet; fire events; write the reserved slot.
// Promise: the events are never wrong. When a worker fires, its replica holds
//          exactly the moves that come earlier in the depot.
// Cost:    the time spent spinning, and a depot that every worker contends for.
//          Each move waits for all earlier moves, even those in other Regions.
//
// This is the technique of a ticket lock, with the PropagateIndex as the ticket.

package ranges

import "aoiviz/engine/internal/depot"

// a2Worker runs strategy A-2.
type a2Worker struct {
	worker
	propagateIndex depot.Index // the slot that is reserved for the current move
}

func addA2Workers(ch *channel, config Config) {
	for range config.Workers {
		w := &a2Worker{}
		ch.addWorker(&w.worker, w)
	}
}

func (*a2Worker) firstStep() StepKind { return Reserve }

func (w *a2Worker) step(kind StepKind) (next StepKind) {
	switch kind {
	case Reserve:
		// No worker can read past this slot until it is written.
		w.propagateIndex = w.reserve()
		return CatchUp

	case CatchUp:
		// The worker has been spinning until ready returned true.
		w.syncTo(w.propagateIndex - 1)
		return Fire

	case Fire:
		// The replica holds every earlier move, and every later move is waiting.
		w.fire(w.move, w.emit)
		return Write

	case Write:
		// This ends the next worker's spin. The slot counts the workers that have
		// not read it yet, and is freed when the count reaches zero.
		w.write(w.propagateIndex, w.move)
		return finished

	default:
		panic(unexpectedStep(kind))
	}
}

// ready makes a worker spin at CatchUp until the slot before its own is written.
// That slot's writer waited in the same way, so all earlier slots are written too.
func (w *a2Worker) ready(kind StepKind) bool {
	if kind != CatchUp {
		return true
	}
	previous := w.propagateIndex - 1
	return w.syncIndex >= previous || w.channel.depot.Written(previous)
}
