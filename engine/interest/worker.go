package interest

import (
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// worker holds one thread's state during a tick. It writes only to its own fields, and to
// the batch that it is updating and that batch's visible sets.
type worker struct {
	evaluator
	set    *visibleSet   // of the current observer
	packed *packedEntity // of the current observer

	// The results of this tick.
	stats          changeStats
	leaves, enters []world.Event
	work           Work
	maxVisible     int // the size of the largest visible set

	// Scratch buffers.
	visible                         []world.Slot
	fieldSets                       []world.FieldSet
	found                           []int32
	unsorted                        []world.Event
	viewpoints, near                []world.Slot
	wasVisible                      []uint8 // by Slot: 1 or 0; it is all zero outside rescanViewpoints
	passing, fromViewpoint, scratch []Ranked
	prefetched                      world.Slot // see pool.Prefetch
}

func (w *worker) beginTick(t *Tracker) {
	w.Tracker, w.world, w.work = t, t.world, Work{}
	w.leaves = pool.ResetBuffer(w.leaves, len(t.events))
	w.enters = pool.ResetBuffer(w.enters, len(t.events))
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
	if w.packed.flags&observing == 0 {
		return nil
	}
	return w.offer.Candidates(w.observer)
}

// update brings a batch's visible sets up to date, by the cheapest method that is correct on this tick.
func (w *worker) update(b *batch) {
	c, noList := &w.changes, w.noNeighborLists()
	leaves, enters := len(w.leaves), len(w.enters)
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
		w.updateBypassing(b, noList || c.rescanAll, leaves, enters)
	}
	if !noList && (c.rescanAll || c.needsRebuild(b)) {
		w.rebuildNeighborList(b)
	}
	b.worker = w
	b.leaves = [2]int{leaves, len(w.leaves)}
	b.enters = [2]int{enters, len(w.enters)}
	w.sortEvents(w.leaves[leaves:])
	w.sortEvents(w.enters[enters:])
}

// noNeighborLists reports whether every observer is rescanned on every tick.
func (t *Tracker) noNeighborLists() bool {
	m := &t.config.Mistakes
	return t.fullRecompute || t.changes.configFlags&checkEveryTick != 0 || m.LazyRevoke || m.CrossingCellCm > 0
}

// updateWithDirty updates a batch when entities or obstacles are dirty. It checks the boundary
// pairs, and then each affected observer either rescans all its candidates or rechecks only
// the dirty entities near it.
func (w *worker) updateWithDirty(b *batch) {
	c := &w.changes
	var rescan [batchSlots]bool
	affected := make([]world.Slot, 0, batchSlots)
	for observer := b.first; observer < b.end; observer++ {
		self := &c.entities[observer]
		switch {
		case self.flags&(dirty|candidatesChanged|checkEveryTick) != 0:
			affected = append(affected, observer)
			rescan[observer-b.first] = true
		case self.flags&(observing|capOrViewpoints) == observing && (self.flags&ownRadii != 0 || c.dirtyAreas.contains(self)): // the bitmap assumes the default radii
			affected = append(affected, observer)
			rescan[observer-b.first] = len(w.occluders.changed) > 0 && w.occluders.changedIn(c.sightArea(self, &w.sets[observer]))
		}
	}
	// Remove the boundary pairs that are added again below, without a branch. The whole list is
	// searched, because a dirty subject can be paired with an observer that is now far from it.
	kept := 0
	for _, p := range b.neighbors {
		b.neighbors[kept] = p
		kept += int(branchless.Bit(!rescan[p.observer]) & branchless.Bit(c.entities[p.subject].flags&dirty == 0))
	}
	b.neighbors = b.neighbors[:kept]
	w.checkBoundaryPairs(b)

	for _, observer := range affected {
		if c.entities[observer].flags&observing != 0 {
			w.prefetched += pool.Prefetch(w.offer.Candidates(observer)) + pool.Prefetch(w.sets[observer].visible)
		}
	}
	for _, observer := range affected {
		w.setObserver(observer)
		if rescan[observer-b.first] {
			w.rescanObserver()
			w.appendBoundaryPairs(b, w.candidates())
		} else {
			w.found = c.dirtyNear(w.found, w.packed, c.outerCm(w.own.enterCm, w.own.leaveCm))
			w.recheckSubjects(b, w.found)
		}
	}
}

// recheckSubjects evaluates some dirty subjects for the current observer, and adds
// the boundary pairs among them to the neighbor list.
func (w *worker) recheckSubjects(b *batch, subjects []int32) {
	candidates := w.candidates()
	for _, s := range subjects {
		if w.bypasses(world.Slot(s)) {
			continue
		}
		i, isCandidate := branchless.Search(candidates, world.Slot(s))
		w.recheckSubject(world.Slot(s), isCandidate)
		if isCandidate {
			w.appendBoundaryPairs(b, candidates[i:i+1])
		}
	}
}
