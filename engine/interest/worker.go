package interest

import (
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// worker holds one thread's state during a tick. It writes only to its own fields, and to
// the batch that it is updating and that batch's visible sets.
type worker struct {
	evaluator
	set    *visibleSet   // of the current observer
	packed *packedEntity // of the current observer

	// The results of this tick.
	stats      changeStats
	work       Work
	maxVisible int // the size of the largest visible set

	// These belong to the current batch.
	leaves, enters []world.Event
	crossed        observerGroups[*simd.Pair] // see findCrossed
	affected       observerGroups[world.Slot] // see findAffected

	// These belong to the current observer.
	edits     setEdits
	isVisible slotSet

	prefetcher simd.Prefetcher // see visit

	// Scratch buffers.
	visible                         []world.Slot
	fieldSets                       []world.FieldSet
	unsorted                        []world.Event
	viewpoints, near                []world.Slot
	passing, fromViewpoint, scratch []Ranked
}

func (w *worker) beginTick(t *Tracker) {
	w.Tracker, w.world, w.work = t, t.world, Work{}
	w.isVisible.grow(len(t.sets))
	w.stats.reset()
}

// setObserver chooses the current observer, whose pairs the other methods evaluate.
func (w *worker) setObserver(observer world.Slot) {
	w.set, w.packed = &w.sets[observer], &w.changes.entities[observer]
	w.observer = observer
	w.self = &w.world.Entities[observer]
	w.own = viewpoint{observer, w.set.enterCm, w.set.leaveCm}
}

// candidates returns the candidates of the current observer.
func (w *worker) candidates() []world.Slot {
	if w.packed.Flags&observing == 0 {
		return nil
	}
	return w.offer.Candidates(w.observer)
}

// update brings a batch's visible sets up to date, by the cheapest method that is correct on this tick.
func (w *worker) update(b *batch) {
	c, noList := &w.changes, w.noNeighborLists()
	w.leaves, w.enters = w.leaves[:0], w.enters[:0]
	switch {
	case noList || c.rescanAll:
		for observer := b.first; observer < b.end; observer++ {
			w.setObserver(observer)
			w.rescanObserver()
		}
	case len(c.dirty)+len(w.occluders.changed)+c.everyTickCount > 0 || w.anyCandidatesChanged:
		w.updateWithDirty(b)
	default:
		w.checkBoundaryPairs(b)
	}
	if c.usedFlags&ruleFlags != 0 {
		for _, observer := range w.rules.rescanningIn(b) {
			w.setObserver(observer)
			w.rescanViewpoints()
		}
		w.updateBypassing(b, noList || c.rescanAll)
	}
	if !noList && (c.rescanAll || c.needsRebuild(b)) {
		w.rebuildNeighborList(b)
	}
	w.sortEvents(w.leaves)
	w.sortEvents(w.enters)
	b.leaves = append(pool.ResetBuffer(b.leaves, len(w.leaves)), w.leaves...)
	b.enters = append(pool.ResetBuffer(b.enters, len(w.enters)), w.enters...)
}

// noNeighborLists reports whether every observer is rescanned on every tick.
func (t *Tracker) noNeighborLists() bool {
	m := &t.config.Mistakes
	return t.fullRecompute || t.changes.configFlags&checkEveryTick != 0 || m.LazyRevoke || m.CrossingCellCm > 0
}
