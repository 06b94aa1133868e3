// This file reports what the workers do, for the Outcome's Steps, Relocations,
// Suppressed and Costs. Nothing here affects which events are fired.

package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/world"
)

// stepTrace is what a worker remembers in order to report its current step.
type stepTrace struct {
	kind     StepKind
	entity   world.Slot
	index    depot.Index // the slot that the step reserved or wrote, or 0
	waited   Wait        // summed over all attempts at the step
	reported bool

	firedAt depot.Index // the worker's SyncIndex when it last fired
}

func (w *worker) traceStepStart(kind StepKind, waited Wait) {
	t := &w.trace
	t.kind, t.entity, t.index, t.reported = kind, w.move.entity, 0, false
	t.waited.add(waited)
}

// traceStepEnd reports the current step, unless it has already been reported.
func (w *worker) traceStepEnd() {
	t := &w.trace
	if t.reported {
		return
	}
	if t.kind == Await {
		w.costs.ExecutorWait.add(t.waited)
	} else {
		w.costs.Spin.add(t.waited)
	}
	w.channel.listener.step(Step{
		Kind: t.kind, Channel: w.channel.id, Worker: w.id, Entity: t.entity,
		Index: Index(t.index), SyncIndex: Index(w.syncIndex), Waited: t.waited,
	})
	t.waited, t.reported = Wait{}, true
}

// traceBackgroundStep reports a step that is not part of a move.
func (w *worker) traceBackgroundStep(kind StepKind) {
	w.channel.listener.step(Step{
		Kind: kind, Channel: w.channel.id, Worker: w.id, Entity: world.Nobody, SyncIndex: Index(w.syncIndex),
	})
}

func (w *worker) traceFire() { w.trace.firedAt = w.syncIndex }

func (w *worker) traceSuppressed(e Event) {
	w.channel.listener.suppressed(e)
	w.costs.Suppressed++
}

func (w *worker) traceReserve(index depot.Index) { w.trace.index = index }

// traceWrite reports a relocation and the step that writes it. Call it before the
// slot is written. Otherwise a trace of real threads could show another worker
// reading the slot before the write.
func (w *worker) traceWrite(index depot.Index, a action) {
	ch := w.channel
	w.costs.DepotDepth = max(w.costs.DepotDepth, int(ch.depot.Head()-ch.depot.Freed()))
	ch.listener.relocation(Relocation{
		Entity: a.entity, From: placementFromGrid(a.from), To: placementFromGrid(a.to),
		Channel: ch.id, Worker: w.id, Synced: Index(w.trace.firedAt), Index: Index(index),
	})
	w.trace.index = index
	w.traceStepEnd()
}
