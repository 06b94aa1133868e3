package interest

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// rescanViewpoints updates the visible set of the current observer, which has a cap or may have several
// viewpoints. One of its pairs can change because a third entity moves, so it has no neighbor list, and
// this runs on every tick. The subjects that bypass the range layer are left as they are.
func (w *worker) rescanViewpoints() {
	cache := &w.passingCache[w.observer]
	cached := len(*cache) > 0 && w.packed.Flags&dirty == 0 && len(w.revised) == 0 && !w.noNeighborLists()
	before := w.set.visible
	if cached {
		before = *cache
	}
	w.passing = w.passing[:0]
	w.viewpoints = appendViewpoints(w.viewpoints[:0], w.world, w.observer, w.rules.allies[w.config.Shared.group(&w.self.Standing)])
	for _, s := range w.viewpoints {
		simd.Prefetch(w.offer.Candidates(s))
	}
	w.isVisible.mark(before)
	for i, s := range w.viewpoints {
		v := viewpoint{s, w.config.EnterCm, w.config.LeaveCm}
		if w.changes.entities[s].Flags&(ownRadii|checkEveryTick) != 0 { // this saves reading most Entities
			v = w.config.newViewpoint(w.world, s)
		}
		w.addPassing(&v, w.offer.Candidates(s))
		if s != w.observer {
			w.addPassing(&v, w.viewpoints[i:i+1]) // a viewpoint sees itself, but is not its own candidate
		}
	}
	if limit := w.config.capOf(&w.self.Standing); limit > 0 && len(w.passing) > limit && !w.config.Mistakes.SkipExact {
		w.keepNearest(limit)
	}

	if cached && slices.EqualFunc(w.passing, before, w.isUnchanged) {
		return
	}
	if cached {
		w.applyDifference(before)
	} else {
		w.applyPassing()
	}
	*cache = (*cache)[:0]
	for _, r := range w.passing {
		*cache = append(*cache, r.Subject)
	}
}

// isUnchanged reports whether r is a subject that was visible, with the same fields. The fields of
// a pair change only if one of its entities is dirty.
func (w *worker) isUnchanged(r Ranked, wasVisible world.Slot) bool {
	return r.Subject == wasVisible && w.changes.entities[wasVisible].Flags&dirty == 0
}

// addPassing adds to w.passing the subjects that pass every stage before the cap from one viewpoint.
// Like evaluate, it has a distance-only shortcut.
func (w *worker) addPassing(v *viewpoint, subjects []world.Slot) {
	entities, found := w.changes.entities, w.fromViewpoint[:0]
	from, capped := &entities[v.slot], w.config.capOf(&w.self.Standing) > 0
	bandCm := (w.keepCm(v) - v.enterCm) * int32(branchless.Bit(from.Flags&teleported == 0))
	w.work.Candidates += len(subjects)
	w.work.Checked += len(subjects)
	if w.packed.Flags&checkEveryTick == 0 {
		subjects = w.nearEnough(from, subjects, v.enterCm, bandCm)
	}
	for _, subject := range subjects {
		switch other := &entities[subject]; {
		case other.Flags&(mayBypass|teleported) != 0, capped && other.Flags&ownRange != 0, subject == w.observer, w.needsStages(other):
			found = w.appendIfPasses(found, v, subject, w.isVisible.has(subject))
		case capped:
			found = append(found, Ranked{subject, bandCm * int32(branchless.Bit(w.isVisible.has(subject))), roundDistanceCm(from, other)})
		default:
			found = append(found, Ranked{Subject: subject}) // without a cap, its rank is never read
		}
	}
	if len(w.passing) == 0 {
		w.passing, w.fromViewpoint = found, w.passing
		return
	}
	w.fromViewpoint = found
	w.passing, w.scratch = mergeNearest(w.scratch[:0], w.passing, found), w.passing
}

// nearEnough returns the subjects that may pass the distance stage from a viewpoint. The result is
// exact for the pairs that can use the distance-only shortcut. The loop has no branches, because the
// CPU could not predict them.
func (w *worker) nearEnough(from *packedEntity, subjects []world.Slot, enterCm, bandCm int32) []world.Slot {
	shape, entities, wasVisible := w.config.Shape, w.changes.entities, w.isVisible
	radiiCm := [2]int64{shape.boundCm(int64(enterCm)), shape.boundCm(int64(enterCm) + int64(bandCm))}
	near, count := slices.Grow(w.near[:0], len(subjects))[:len(subjects)], 0
	for _, subject := range subjects {
		other := &entities[subject]
		near[count] = subject
		radiusCm := radiiCm[branchless.Bit(wasVisible.has(subject))] - int64(enterCm)*int64(branchless.Bit(other.Flags&ownRange != 0)) // see packedEntity.ExtentCm
		count += int(branchless.Bit(from.Within(other, radiusCm)) | branchless.Bit(other.Flags&checkEveryTick != 0))
	}
	w.near = near
	return near[:count]
}

// appendIfPasses runs the stages for a candidate of one viewpoint.
func (w *worker) appendIfPasses(found []Ranked, v *viewpoint, subject world.Slot, wasVisible bool) []Ranked {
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

// applyDifference is like applyPassing, but visits only the subjects that differ from the previous
// tick's passing subjects. That is faster when most of the visible set bypasses the range layer.
func (w *worker) applyDifference(before []world.Slot) {
	for _, r := range w.passing {
		for ; len(before) > 0 && before[0] < r.Subject; before = before[1:] {
			w.setVisibility(before[0], visibility{})
		}
		if len(before) == 0 || !w.isUnchanged(r, before[0]) {
			w.setVisibility(r.Subject, w.passed(r.Subject))
		}
		if len(before) > 0 && before[0] == r.Subject {
			before = before[1:]
		}
	}
	for _, subject := range before {
		w.setVisibility(subject, visibility{})
	}
}

// passed returns the visibility of a subject that has passed every stage.
func (w *worker) passed(subject world.Slot) visibility {
	if w.needsStages(&w.changes.entities[subject]) {
		return visibility{true, w.fields(subject)}
	}
	return visibility{true, w.store.defaults[0]}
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
		w.keep(r.Subject, w.passed(r.Subject))
	}
	for ; i < len(old); i++ {
		w.keepOrLeave(i)
	}
	w.replaceSet()
}
