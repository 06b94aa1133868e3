package interest

import (
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// batchSlots is how many entities a worker takes at a time.
const batchSlots = 128

// batch is a range of slots, with the Verlet neighbor list of the observers in that range.
type batch struct {
	first, end world.Slot

	// neighbors holds every candidate pair whose visibility a short move can change, which is
	// about one pair in twenty. It is complete while maxDisplacementCm is at most validUntilCm.
	neighbors    []boundaryPair
	validUntilCm int64

	// This tick's events are in worker.leaves and worker.enters, at these [start, end) ranges.
	worker         *worker
	leaves, enters [2]int
}

// boundaryPair is an entry of a neighbor list. The pair must be evaluated when it is within
// thresholdCm and not visible, or when it is visible and not within thresholdCm.
type boundaryPair struct {
	subject     world.Slot
	thresholdCm uint32 // between the two centres
	observer    uint8  // the offset from batch.first
	visible     uint8  // 1 or 0
}

// noThreshold is the thresholdCm of a pair that can change visibility at any distance, for example
// behind a wall. Such a pair always has visible set to 0, so findCrossed returns it on every tick.
const noThreshold = math.MaxUint32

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

// checkBoundaryPairs evaluates the boundary pairs that have crossed their threshold.
func (w *worker) checkBoundaryPairs(b *batch) {
	w.found = b.findCrossed(w.found[:0], w.changes.entities)
	for _, i := range w.found {
		w.prefetched += pool.Prefetch(w.sets[b.first+world.Slot(b.neighbors[i].observer)].visible)
	}
	for _, i := range w.found {
		p := &b.neighbors[i]
		w.setObserver(b.first + world.Slot(p.observer))
		if p.thresholdCm != noThreshold {
			visible := w.recheckSubject(p.subject, true)
			*p = w.newBoundaryPair(b, p.subject, visible)
		} else if w.mayHaveChanged(p.subject) {
			w.recheckSubject(p.subject, true)
		}
	}
}

// findCrossed appends to found the indices of the boundary pairs that must be evaluated.
func (b *batch) findCrossed(found []int32, entities []packedEntity) []int32 {
	observers := entities[b.first:b.end]
	for i, p := range b.neighbors {
		threshold, distanceSq := uint64(p.thresholdCm), uint64(observers[p.observer].distanceSq(&entities[p.subject]))
		if branchless.Bit(distanceSq <= threshold*threshold) != p.visible {
			found = append(found, int32(i))
		}
	}
	return found
}

// newBoundaryPair pairs the current observer with a subject, at the radius that the subject must cross next.
func (w *worker) newBoundaryPair(b *batch, subject world.Slot, visible bool) boundaryPair {
	bit := branchless.Bit(visible)
	other, enterCm := &w.changes.entities[subject], w.own.enterCm
	radiusCm := int32(bit) * (w.set.keepCm - enterCm)
	if other.flags&ownRange == 0 { // otherwise extentCm includes the subject's own enter radius
		radiusCm += enterCm
	}
	return boundaryPair{subject, uint32(radiusCm) + uint32(other.extentCm), uint8(w.observer - b.first), bit}
}

// rebuildNeighborList makes a batch's list again. The batch's visible sets must be up to date.
func (w *worker) rebuildNeighborList(b *batch) {
	b.neighbors = pool.ResetBuffer(b.neighbors, len(b.neighbors))
	b.validUntilCm = w.changes.maxDisplacementCm + w.changes.skinCm/2
	for observer := b.first; observer < b.end; observer++ {
		if w.changes.entities[observer].flags&observing != 0 {
			w.prefetched += pool.Prefetch(w.offer.Candidates(observer)) + pool.Prefetch(w.sets[observer].visible)
		}
	}
	for observer := b.first; observer < b.end; observer++ {
		if w.changes.entities[observer].flags&observing != 0 {
			w.setObserver(observer)
			w.appendBoundaryPairs(b, w.offer.Candidates(observer))
		}
	}
}

// appendBoundaryPairs adds to the neighbor list those of the current observer's candidates
// whose visibility can change before the next rebuild.
func (w *worker) appendBoundaryPairs(b *batch, candidates []world.Slot) {
	if w.packed.flags&capOrViewpoints != 0 {
		return // see rescanViewpoints
	}
	c, visible := &w.changes, w.set.visible
	outerCm := c.outerCm(w.own.enterCm, w.own.leaveCm)
	innerCm := min(int64(w.set.keepCm)-c.skinCm, int64(w.own.enterCm))
	anyMoveMatters := w.config.Shape != Circle || w.config.VerticalCm > 0 || w.world.Level != nil ||
		len(w.occluders.obstacles) > 0 && w.occluders.anyIn(c.sightArea(w.packed, w.set))
	if anyMoveMatters || innerCm < 0 {
		innerCm = 0
	}
	for ; len(candidates) > 0; candidates = candidates[min(len(candidates), 64):] {
		chunk := candidates[:min(len(candidates), 64)]
		for mask := w.packed.ringMask(chunk, c.entities, innerCm, outerCm+c.maxExtentCm); mask != 0; mask &= mask - 1 {
			subject := candidates[bits.TrailingZeros64(mask)]
			switch other := &c.entities[subject]; {
			case other.flags&mayBypass != 0 && w.bypasses(subject):
			case !anyMoveMatters && w.hasRoundRange(other) && !w.nearOwnRange(other):
			case !anyMoveMatters && (other.flags&irregular == 0 || w.hasRoundRange(other)):
				_, isVisible := branchless.Search(visible, subject)
				b.neighbors = append(b.neighbors, w.newBoundaryPair(b, subject, isVisible))
			case w.packed.within(other, outerCm) || other.flags&checkEveryTick != 0:
				b.neighbors = append(b.neighbors, boundaryPair{subject: subject, thresholdCm: noThreshold, observer: uint8(w.observer - b.first)})
			}
		}
	}
}

// hasRoundRange reports whether a subject has a range of its own whose boundary is a circle, so
// that a threshold can describe it. The long rays to such a subject could meet any obstacle.
func (w *worker) hasRoundRange(subject *packedEntity) bool {
	return subject.flags&ownRange != 0 && len(w.occluders.obstacles) == 0
}

// nearOwnRange reports whether the current observer is within the skin of a subject's own range or of its band.
func (w *worker) nearOwnRange(subject *packedEntity) bool {
	skinCm, bandCm := w.changes.skinCm, int64(w.set.keepCm-w.own.enterCm)
	insideCm := min(bandCm-skinCm, 0) - 1
	deepInside := insideCm+int64(subject.extentCm) >= 0 && w.packed.within(subject, insideCm)
	return !deepInside && w.packed.within(subject, max(skinCm, bandCm))
}

// ringMask takes up to 64 subjects, and sets bit i if subject i is irregular or has its centre
// between innerCm and outerCm from p. It has no branches, because the CPU could not predict them.
func (p *packedEntity) ringMask(subjects []world.Slot, entities []packedEntity, innerCm, outerCm int64) (mask uint64) {
	self, innerSq, span := *p, innerCm*innerCm, uint64(outerCm*outerCm-innerCm*innerCm)
	for _, subject := range slices.Backward(subjects) {
		other := &entities[subject]
		mask = 2*mask + uint64(branchless.Bit(uint64(self.distanceSq(other)-innerSq) <= span)|uint8(other.flags&irregular))
	}
	return mask
}

// sightArea returns the area that an observer's rays can cross before the next rebuild.
// Rays to an irregular subject can leave this area.
func (c *changeTracker) sightArea(observer *packedEntity, set *visibleSet) geom.Rect {
	return geom.Around(observer.point(), int32(min(c.sightRadiusCm(c.shape.boundCm(int64(set.leaveCm))), 2*geom.LimitCm)))
}

func (c *changeTracker) sightRadiusCm(leaveCm int64) int64 {
	return leaveCm + 2*c.skinCm + 2*smallExtentCm
}
