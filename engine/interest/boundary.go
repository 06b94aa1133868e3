package interest

import (
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// boundary says where the current observer's boundary pairs are.
type boundary struct {
	ring           simd.Ring // selects all their subjects
	outerCm        int64
	anyMoveMatters bool // something other than the distance on the ground decides
}

func (w *worker) boundary() boundary {
	c := &w.changes
	outerCm := c.outerCm(w.own.enterCm, w.own.leaveCm)
	innerCm := min(int64(w.set.keepCm)-c.skinCm, int64(w.own.enterCm))
	anyMoveMatters := w.config.Shape != Circle || w.config.VerticalCm > 0 || w.world.Level != nil ||
		len(w.occluders.obstacles) > 0 && w.occluders.anyIn(c.sightArea(w.packed, w.set))
	if anyMoveMatters || innerCm < 0 {
		innerCm = 0
	}
	return boundary{w.packed.Ring(innerCm, outerCm+c.maxExtentCm, irregular), outerCm, anyMoveMatters}
}

// appendBoundaryPairs adds to the neighbor list those of the current observer's candidates
// whose visibility can change before the next rebuild.
func (w *worker) appendBoundaryPairs(b *batch) {
	if w.packed.Flags&capOrViewpoints != 0 {
		return // see rescanViewpoints
	}
	boundary := w.boundary()
	w.near = appendSelected(w.near[:0], &boundary.ring, w.changes.entities, w.candidates())
	w.isVisible.mark(w.set.visible)
	b.neighbors = pool.Grow(b.neighbors, len(w.near))
	for _, subject := range w.near {
		visible := w.isVisible.has(subject)
		if other := &w.changes.entities[subject]; other.Flags&(irregular|mayBypass) == 0 && !boundary.anyMoveMatters { // the usual case
			b.neighbors = append(b.neighbors, simd.Pair{Observer: w.observer, Subject: subject, Limit: w.nextLimit(other, visible)})
		} else {
			w.appendBoundaryPair(b, &boundary, subject, visible)
		}
	}
}

// appendBoundaryPair takes a candidate that the boundary's ring selects, and adds it to the
// neighbor list if its visibility can change before the next rebuild.
func (w *worker) appendBoundaryPair(b *batch, of *boundary, subject world.Slot, visible bool) {
	switch other := &w.changes.entities[subject]; {
	case other.Flags&mayBypass != 0 && w.bypasses(subject):
	case !of.anyMoveMatters && w.hasRoundRange(other) && !w.nearOwnRange(other):
	case !of.anyMoveMatters && (other.Flags&irregular == 0 || w.hasRoundRange(other)):
		b.neighbors = append(b.neighbors, simd.Pair{Observer: w.observer, Subject: subject, Limit: w.nextLimit(other, visible)})
	case w.packed.Within(other, of.outerCm) || other.Flags&checkEveryTick != 0:
		b.neighbors = append(b.neighbors, simd.Pair{Observer: w.observer, Subject: subject, Limit: simd.Always})
	}
}

// nextLimit returns the radius around the current observer that a subject must cross next.
func (w *worker) nextLimit(subject *packedEntity, visible bool) simd.Limit {
	radiusCm := int64(branchless.Bit(visible)) * int64(w.set.keepCm-w.own.enterCm)
	if subject.Flags&ownRange == 0 { // otherwise ExtentCm includes the subject's own enter radius
		radiusCm += int64(w.own.enterCm)
	}
	return simd.NewLimit(radiusCm+int64(subject.ExtentCm), visible)
}

// appendSelected appends the subjects that a Ring selects.
func appendSelected(found []world.Slot, ring *simd.Ring, entities []packedEntity, subjects []world.Slot) []world.Slot {
	for chunk := range slices.Chunk(subjects, simd.MaskBits) {
		for mask := ring.Select(entities, chunk); mask != 0; mask &= mask - 1 {
			found = append(found, chunk[bits.TrailingZeros64(mask)])
		}
	}
	return found
}

// hasRoundRange reports whether a subject has a range of its own whose boundary is a circle, so
// that a Limit can describe it. The long rays to such a subject could meet any obstacle.
func (w *worker) hasRoundRange(subject *packedEntity) bool {
	return subject.Flags&ownRange != 0 && len(w.occluders.obstacles) == 0
}

// nearOwnRange reports whether the current observer is within the skin of a subject's own range or of its band.
func (w *worker) nearOwnRange(subject *packedEntity) bool {
	skinCm, bandCm := w.changes.skinCm, int64(w.set.keepCm-w.own.enterCm)
	insideCm := min(bandCm-skinCm, 0) - 1
	deepInside := insideCm+int64(subject.ExtentCm) >= 0 && w.packed.Within(subject, insideCm)
	return !deepInside && w.packed.Within(subject, max(skinCm, bandCm))
}

// sightArea returns the area that an observer's rays can cross before the next rebuild.
// Rays to an irregular subject can leave this area.
func (c *changeTracker) sightArea(observer *packedEntity, set *visibleSet) geom.Rect {
	return geom.Around(centreOf(observer), int32(min(c.sightRadiusCm(c.shape.boundCm(int64(set.leaveCm))), 2*geom.LimitCm)))
}

func (c *changeTracker) sightRadiusCm(leaveCm int64) int64 {
	return leaveCm + 2*c.skinCm + 2*smallExtentCm
}
