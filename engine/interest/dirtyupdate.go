package interest

import (
	"slices"

	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// updateWithDirty updates a batch when entities or obstacles are dirty. It checks the boundary
// pairs, and then each affected observer either rescans all its candidates or rechecks only
// the dirty entities near it.
func (w *worker) updateWithDirty(b *batch) {
	var rescans [batchSlots]bool // by the offset in the batch
	w.findAffected(b, &rescans)

	// Remove the boundary pairs that are added again below. The whole list is searched,
	// because a dirty subject can be paired with an observer that is now far from it.
	entities, first := w.changes.entities, b.first
	b.neighbors = slices.DeleteFunc(b.neighbors, func(p simd.Pair) bool {
		return rescans[p.Observer-first] || entities[p.Subject].Flags&dirty != 0
	})
	w.checkBoundaryPairs(b)

	w.visit(w.affected.observers, readsVisibleAndCandidates, func(group int) {
		if rescans[w.observer-b.first] {
			w.rescanObserver()
			w.appendBoundaryPairs(b)
		} else {
			w.recheckDirty(b, w.affected.group(group))
		}
	})
}

// findAffected gives a group in w.affected to each observer that must do more than check its boundary pairs. If
// the observer must rescan, it says so in rescans. Otherwise the group holds the dirty entities near the observer.
func (w *worker) findAffected(b *batch, rescans *[batchSlots]bool) {
	affected, c := &w.affected, &w.changes
	affected.reset()
	for observer := b.first; observer < b.end; observer++ {
		self, start := &c.entities[observer], len(affected.items)
		rescan := self.Flags&(dirty|candidatesChanged|checkEveryTick) != 0
		if !rescan && self.Flags&(observing|capOrViewpoints) == observing {
			if rescan = len(w.occluders.changed) > 0 && w.seesChangedObstacle(observer); !rescan {
				affected.items = c.dirtyIndex.appendNear(affected.items, self, w.outerCmOf(observer))
			}
		}
		if rescans[observer-b.first] = rescan; rescan || len(affected.items) > start {
			affected.addGroup(observer, start)
		}
	}
}

// outerCmOf returns changeTracker.outerCm for an observer that is not dirty.
func (t *Tracker) outerCmOf(observer world.Slot) int64 {
	if t.changes.entities[observer].Flags&ownRadii == 0 {
		return t.changes.defaultOuterCm
	}
	return t.changes.outerCm(t.sets[observer].enterCm, t.sets[observer].leaveCm)
}

// seesChangedObstacle reports whether an obstacle that changed on this tick may block an observer's rays.
func (t *Tracker) seesChangedObstacle(observer world.Slot) bool {
	c := &t.changes
	self := &c.entities[observer]
	return (self.Flags&ownRadii != 0 || c.nearObstacles.contains(self)) && t.occluders.changedIn(c.sightArea(self, &t.sets[observer]))
}

// recheckDirty evaluates some dirty subjects for the current observer, and adds
// the boundary pairs among them to the neighbor list.
func (w *worker) recheckDirty(b *batch, subjects []world.Slot) {
	candidates := w.candidates()
	for _, s := range subjects {
		if w.bypasses(s) {
			continue
		}
		_, isCandidate := simd.Search(candidates, s)
		if visible := w.recheckSubject(s, isCandidate); isCandidate {
			if boundary := w.boundary(); boundary.ring.Selects(&w.changes.entities[s]) {
				w.appendBoundaryPair(b, &boundary, s, visible)
			}
		}
	}
	w.commit()
}
