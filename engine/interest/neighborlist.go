package interest

import (
	"math/bits"
	"slices"

	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// batchSlots is how many entities a worker takes at a time.
const batchSlots = 128

// batch is a range of slots, with the Verlet neighbor list of the observers in that range.
type batch struct {
	first, end world.Slot

	// neighbors holds every candidate pair whose visibility a short move can change, which is
	// about one pair in twenty. It is complete while maxDisplacementCm is at most validUntilCm.
	// A pair's Limit is the distance between the two centres at which its visibility changes. It is
	// simd.Always if the visibility can change at any distance, for example behind a wall.
	neighbors    []simd.Pair
	validUntilCm int64

	// The events of this tick.
	leaves, enters []world.Event
}

// needsRebuild reports whether a batch must rebuild its neighbor list now, because the next tick's
// moves could make the list incomplete. Batches also take turns to rebuild a little early.
// Otherwise all of them would rebuild on the same tick.
func (c *changeTracker) needsRebuild(b *batch) bool {
	if c.maxDisplacementCm+c.dirtyMoveCm > b.validUntilCm {
		return true
	}
	if c.maxMoveCm == 0 {
		return false
	}
	periodTicks := (c.skinCm/2-c.dirtyMoveCm)/c.maxMoveCm + 1
	return (c.ticks+int64(b.first/batchSlots))%periodTicks == 0
}

// checkBoundaryPairs evaluates the boundary pairs that have crossed their Limit.
func (w *worker) checkBoundaryPairs(b *batch) {
	w.findCrossed(b)
	w.visit(w.crossed.observers, readsVisible, func(group int) {
		for _, p := range w.crossed.group(group) {
			if p.Limit != simd.Always {
				p.Limit = w.nextLimit(&w.changes.entities[p.Subject], w.recheckSubject(p.Subject, true))
			} else if w.mayHaveChanged(p.Subject) {
				w.recheckSubject(p.Subject, true)
			}
			w.prefetcher.Continue()
		}
		w.commit()
	})
}

// findCrossed lists in w.crossed the boundary pairs that have crossed their Limit. Within a group, the subjects ascend.
func (w *worker) findCrossed(b *batch) {
	crossed, last := &w.crossed, simd.Pair{Observer: world.Nobody}
	crossed.reset()
	for pairs := range slices.Chunk(b.neighbors, simd.MaskBits) {
		for mask := simd.Crossed(w.changes.entities, pairs); mask != 0; mask &= mask - 1 {
			p := &pairs[bits.TrailingZeros64(mask)]
			if p.Observer != last.Observer || p.Subject <= last.Subject {
				crossed.addGroup(p.Observer, len(crossed.items))
			}
			crossed.items, last = append(crossed.items, p), *p
		}
	}
}

// rebuildNeighborList makes a batch's list again. The batch's visible sets must be up to date.
func (w *worker) rebuildNeighborList(b *batch) {
	b.neighbors = pool.ResetBuffer(b.neighbors, len(b.neighbors))
	b.validUntilCm = w.changes.maxDisplacementCm + w.changes.skinCm/2
	observers := make([]world.Slot, 0, batchSlots)
	for observer := b.first; observer < b.end; observer++ {
		if w.changes.entities[observer].Flags&observing != 0 {
			observers = append(observers, observer)
		}
	}
	w.visit(observers, readsVisibleAndCandidates, func(int) { w.appendBoundaryPairs(b) })
}
