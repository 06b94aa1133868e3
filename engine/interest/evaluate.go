package interest

import (
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// rescanObserver rebuilds the current observer's visible set, by merging the sorted candidates
// with the sorted old set. It evaluates only the pairs that may have changed.
func (w *worker) rescanObserver() {
	if w.packed.Flags&capOrViewpoints != 0 {
		return // see rescanViewpoints
	}
	set, candidates := w.set, w.candidates()
	if w.packed.Flags&observing != 0 {
		w.own = w.config.newViewpoint(w.world, w.observer)
		set.enterCm, set.keepCm, set.leaveCm = w.own.enterCm, w.keepCm(&w.own), w.own.leaveCm
	}
	w.work.Candidates += len(candidates)
	old := set.visible
	i := 0
	evaluateAll := w.fullRecompute || w.packed.Flags&candidatesChanged != 0
	if evaluateAll || w.packed.Flags&changed != 0 {
		candidates = w.dropFar(candidates)
	}
	w.visible, w.fieldSets = w.visible[:0], w.fieldSets[:0]
	for _, subject := range candidates {
		for ; i < len(old) && old[i] < subject; i++ {
			w.keepOrLeave(i)
		}
		var before visibility
		if i < len(old) && old[i] == subject {
			before = w.store.get(w.set, i)
			i++
		}
		now := before
		if (evaluateAll || w.mayHaveChanged(subject)) && !w.bypasses(subject) {
			now = w.evaluate(subject, before)
		}
		if now.visible {
			w.keep(subject, now)
		}
	}
	for ; i < len(old); i++ {
		w.keepOrLeave(i)
	}
	w.replaceSet()
}

// dropFar rejects, all at once, the candidates that are too far away to be visible. It returns the others.
func (w *worker) dropFar(candidates []world.Slot) []world.Slot {
	if w.packed.Flags&checkEveryTick != 0 || w.changes.usedFlags&mayBypass != 0 {
		return candidates
	}
	ring := w.packed.Ring(0, w.config.Shape.boundCm(int64(w.own.leaveCm))+smallExtentCm, irregular)
	w.near = appendSelected(w.near[:0], &ring, w.changes.entities, candidates)
	w.work.Checked += len(candidates) - len(w.near)
	return w.near
}

// keep adds a subject to the visible set that a rescan is building.
func (w *worker) keep(subject world.Slot, v visibility) {
	w.visible = append(w.visible, subject)
	w.fieldSets = append(w.fieldSets, v.fields)
}

// keepOrLeave handles the subject at an index of the old visible set, when a rescan has not found it again.
func (w *worker) keepOrLeave(i int) {
	if subject := w.set.visible[i]; w.bypasses(subject) {
		w.keep(subject, w.store.get(w.set, i))
	} else {
		w.emit(subject, world.Leave)
	}
}

// replaceSet ends a rescan.
func (w *worker) replaceSet() {
	w.store.replace(w.set, w.visible, w.fieldSets)
	w.maxVisible = max(w.maxVisible, len(w.set.visible))
}

// recheckSubject updates one subject in the current observer's visible set, and reports whether the subject
// is now visible. Calls must be for ascending subjects, and must be followed by commit.
func (w *worker) recheckSubject(subject world.Slot, isCandidate bool) bool {
	var before, now visibility
	i, wasVisible := simd.Search(w.set.visible, subject)
	if wasVisible {
		before = w.store.get(w.set, i)
	}
	if isCandidate {
		now = w.evaluate(subject, before)
	} else if wasVisible {
		w.emit(subject, world.Leave)
	}
	w.put(i, subject, before, now)
	return now.visible
}

// setVisibility stores a subject's visibility, and emits an event if the subject entered or left.
func (w *worker) setVisibility(subject world.Slot, now visibility) {
	var before visibility
	i, wasVisible := simd.Search(w.set.visible, subject)
	if wasVisible {
		before = w.store.get(w.set, i)
	}
	w.emitChange(subject, before, now)
	w.put(i, subject, before, now)
	w.commit()
}

// put stores a subject's visibility. The index i is where the subject is in the visible set, or where it belongs.
func (w *worker) put(i int, subject world.Slot, before, now visibility) {
	if now != before {
		w.store.put(w.set, &w.edits, i, subject, before, now)
	}
}

// commit makes the changes that put has left waiting.
func (w *worker) commit() {
	if len(w.edits.slots) > 0 {
		w.store.commit(w.set, &w.edits)
		w.maxVisible = max(w.maxVisible, len(w.set.visible))
	}
}

// mayHaveChanged reports whether anything that decides a pair may have changed on this tick.
func (w *worker) mayHaveChanged(subject world.Slot) bool {
	switch other := &w.changes.entities[subject]; {
	case (w.packed.Flags|other.Flags)&(changed|checkEveryTick) != 0:
		return true
	case w.config.Mistakes.CrossingCellCm > 0:
		return w.changedPairs[world.Pair{Observer: w.observer, Subject: subject}]
	default:
		return len(w.occluders.changed) > 0 &&
			w.occluders.changedIn(boundsOfDiscs(centreOf(w.packed), 1, centreOf(other), other.ExtentCm+1))
	}
}

// evaluate decides the visibility of a candidate, and emits an event if the candidate entered or left.
// It runs the stages only if the distance alone cannot decide.
func (w *worker) evaluate(subject world.Slot, before visibility) (now visibility) {
	other := &w.changes.entities[subject]
	either := w.packed.Flags | other.Flags
	w.work.Checked++
	if either&checkEveryTick != 0 || w.packed.Within(other, w.config.Shape.boundCm(int64(w.own.leaveCm))) {
		enterCm, keepCm := int64(w.own.enterCm), int64(w.set.keepCm)
		if other.Flags&ownRange != 0 { // its ExtentCm includes its own enter radius, so only the band is added
			enterCm, keepCm = 0, keepCm-enterCm
		}
		switch {
		case w.needsStages(other):
			now = w.runStages(subject, before)
		case either&teleported == 0 && before.visible && w.packed.Within(other, keepCm), // hysteresis
			w.packed.Within(other, enterCm):
			now = visibility{true, w.store.defaults[0]}
		}
	}
	w.emitChange(subject, before, now)
	return now
}

// needsStages reports whether the current observer's pair with a subject cannot use the distance-only shortcut.
func (w *worker) needsStages(subject *packedEntity) bool {
	return (w.packed.Flags|subject.Flags)&needsStages != 0 || w.packed.Space != subject.Space || w.allNeedStages
}

func (w *worker) emitChange(subject world.Slot, before, now visibility) {
	if now.visible && !before.visible {
		w.emit(subject, world.Enter)
	} else if before.visible && !now.visible {
		w.emit(subject, world.Leave)
	}
}

func (w *worker) emit(subject world.Slot, tr world.Transition) {
	e := world.Event{Pair: world.Pair{Observer: w.observer, Subject: subject}, Transition: tr}
	if tr == world.Enter {
		w.enters = append(w.enters, e)
	} else {
		w.leaves = append(w.leaves, e)
	}
}
