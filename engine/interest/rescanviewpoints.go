package interest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// rescanViewpoints updates the visible set of the current observer, which has a cap or may have several
// viewpoints. One of its pairs can change because a third entity moves, so it has no neighbor list, and
// this runs on every tick. The subjects that bypass the range layer are left as they are.
func (w *worker) rescanViewpoints() {
	cache := &w.passingCache[w.observer]
	cached := len(*cache) > 0 && w.packed.flags&dirty == 0 && len(w.revised) == 0 && !w.noNeighborLists()
	before := w.set.visible
	if cached {
		before = *cache
	}
	w.passing = w.passing[:0]
	w.viewpoints = appendViewpoints(w.viewpoints[:0], w.world, w.observer, w.rules.allies[w.config.Shared.group(&w.self.Standing)])
	for _, s := range w.viewpoints {
		w.prefetched += pool.Prefetch(w.offer.Candidates(s))
	}
	for i, s := range w.viewpoints {
		v := w.config.newViewpoint(w.world, s)
		w.addPassing(&v, w.offer.Candidates(s), before)
		if s != w.observer {
			w.addPassing(&v, w.viewpoints[i:i+1], before) // a viewpoint sees itself, but is not its own candidate
		}
	}
	if limit := w.config.capOf(&w.self.Standing); limit > 0 && len(w.passing) > limit && !w.config.Mistakes.SkipExact {
		w.keepNearest(limit)
	}

	// The fields of a pair change only if one of its entities is dirty.
	unchanged := func(r Ranked, s world.Slot) bool { return r.Subject == s && w.changes.entities[s].flags&dirty == 0 }
	if cached && slices.EqualFunc(w.passing, before, unchanged) {
		return
	}
	w.applyPassing()
	*cache = (*cache)[:0]
	for _, r := range w.passing {
		*cache = append(*cache, r.Subject)
	}
}

// addPassing adds to w.passing the subjects that pass every stage before the cap from one viewpoint. The
// subjects in before were visible on the previous tick. Like evaluate, it has a distance-only shortcut.
func (w *worker) addPassing(v *viewpoint, subjects, before []world.Slot) {
	c, found := &w.changes, w.fromViewpoint[:0]
	from, outerCm := &c.entities[v.slot], w.config.Shape.boundCm(int64(v.leaveCm))+c.maxExtentCm
	bandCm, capped := (w.keepCm(v)-v.enterCm)*int32(branchless.Bit(from.flags&teleported == 0)), w.config.capOf(&w.self.Standing) > 0
	w.work.Candidates += len(subjects)
	w.work.Checked += len(subjects)
	for ; len(subjects) > 0; subjects = subjects[min(len(subjects), 64):] {
		chunk := subjects[:min(len(subjects), 64)]
		mask := from.ringMask(chunk, c.entities, 0, outerCm)
		if w.packed.flags&checkEveryTick != 0 {
			mask = 1<<len(chunk) - 1
		}
		for ; mask != 0; mask &= mask - 1 {
			subject := chunk[bits.TrailingZeros64(mask)]
			other := &c.entities[subject]
			shortcut := other.flags&(mayBypass|teleported) == 0 && subject != w.observer && !w.needsStages(other)
			if shortcut && !capped && from.within(other, int64(v.enterCm)) {
				found = append(found, Ranked{Subject: subject}) // without a cap, its rank is never read
				continue
			}
			_, wasVisible := branchless.Search(before, subject)
			if !shortcut {
				found = w.appendIfPasses(found, v, subject, wasVisible)
			} else if band := bandCm * int32(branchless.Bit(wasVisible)); from.within(other, int64(v.enterCm+band)) {
				found = append(found, Ranked{subject, band, from.distanceCm(other)})
			}
		}
	}
	if len(w.passing) == 0 {
		w.passing, w.fromViewpoint = found, w.passing
		return
	}
	w.fromViewpoint = found
	w.passing, w.scratch = mergeNearest(w.scratch[:0], w.passing, found), w.passing
}

// appendIfPasses runs the stages for a candidate of one viewpoint.
func (w *worker) appendIfPasses(found []Ranked, v *viewpoint, subject world.Slot, wasVisible bool) []Ranked {
	from, other := &w.changes.entities[v.slot], &w.changes.entities[subject]
	if other.flags&ownRange != 0 && w.packed.flags&checkEveryTick == 0 && !from.within(other, w.config.Shape.boundCm(int64(v.leaveCm-v.enterCm))) {
		return found // this saves reading the Entity of a distant subject
	}
	if subject == w.observer || w.bypasses(subject) || !w.accepts(w.firstFailure(v, subject, wasVisible), subject, wasVisible) {
		return found
	}
	return append(found, w.rank(v, subject, wasVisible))
}

// keepNearest removes from w.passing all but the first subjects by rank. It keeps their Slot order.
func (w *worker) keepNearest(limit int) {
	// Usually the subjects that have the band keep their places. That can be checked without sorting.
	cutOffCm := math.Inf(-1)
	for _, r := range w.passing {
		if r.BandCm > 0 && r.RankCm() > cutOffCm {
			cutOffCm = r.RankCm()
		}
	}
	w.scratch = slices.DeleteFunc(append(w.scratch[:0], w.passing...), func(r Ranked) bool { return r.RankCm() > cutOffCm })
	if len(w.scratch) == limit {
		w.passing, w.scratch = w.scratch, w.passing
		return
	}
	slices.SortFunc(w.passing, w.compareRanks)
	w.passing = w.passing[:limit]
	slices.SortFunc(w.passing, func(a, b Ranked) int { return cmp.Compare(a.Subject, b.Subject) })
}

// applyPassing makes w.passing the current observer's visible set, and emits the events.
func (w *worker) applyPassing() {
	w.visible, w.fieldSets = w.visible[:0], w.fieldSets[:0]
	old, i := w.set.visible, 0
	for _, r := range w.passing {
		for ; i < len(old) && old[i] < r.Subject; i++ {
			w.keepOrLeave(i)
		}
		if i < len(old) && old[i] == r.Subject {
			i++
		} else {
			w.emit(r.Subject, world.Enter)
		}
		now := visibility{true, w.store.defaults[0]}
		if w.needsStages(&w.changes.entities[r.Subject]) {
			now.fields = w.fields(r.Subject)
		}
		w.keep(r.Subject, now)
	}
	for ; i < len(old); i++ {
		w.keepOrLeave(i)
	}
	w.replaceSet()
}
