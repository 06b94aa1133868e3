package interest

import (
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/world"
)

// rescanObserver rebuilds the current observer's visible set, by merging the sorted candidates
// with the sorted old set. It evaluates only the pairs that may have changed.
func (w *worker) rescanObserver() {
	set, candidates := w.set, w.candidates()
	if w.packed.flags&observing != 0 {
		w.enterCm, w.leaveCm = w.config.Radii(&w.self.Standing)
		set.enterCm, set.keepCm, set.leaveCm = w.enterCm, w.keepCm(), w.leaveCm
	}
	w.work.Candidates += len(candidates)
	old := set.visible
	i := 0
	evaluateAll := w.fullRecompute || w.packed.flags&candidatesChanged != 0
	w.visible, w.fieldSets = w.visible[:0], w.fieldSets[:0]
	for _, subject := range candidates {
		for ; i < len(old) && old[i] < subject; i++ {
			w.emit(old[i], world.Leave)
		}
		var before visibility
		if i < len(old) && old[i] == subject {
			before = w.store.get(w.set, i)
			i++
		}
		now := before
		if evaluateAll || w.mayHaveChanged(subject) {
			now = w.evaluate(subject, before)
		}
		if now.visible {
			w.visible = append(w.visible, subject)
			w.fieldSets = append(w.fieldSets, now.fields)
		}
	}
	for _, subject := range old[i:] {
		w.emit(subject, world.Leave)
	}
	w.store.replace(set, w.visible, w.fieldSets)
	w.maxVisible = max(w.maxVisible, len(set.visible))
}

// recheckSubject updates one subject in the current observer's visible set, and reports
// whether the subject is now visible.
func (w *worker) recheckSubject(subject world.Slot, isCandidate bool) bool {
	var before, now visibility
	i, wasVisible := branchless.Search(w.set.visible, subject)
	if wasVisible {
		before = w.store.get(w.set, i)
	}
	if isCandidate {
		now = w.evaluate(subject, before)
	} else if wasVisible {
		w.emit(subject, world.Leave)
	}
	if now != before {
		w.store.put(w.set, i, subject, wasVisible, now)
		w.maxVisible = max(w.maxVisible, len(w.set.visible))
	}
	return now.visible
}

// mayHaveChanged reports whether anything that decides a pair may have changed on this tick.
func (w *worker) mayHaveChanged(subject world.Slot) bool {
	switch other := &w.changes.entities[subject]; {
	case (w.packed.flags|other.flags)&(changed|checkEveryTick) != 0:
		return true
	case w.config.Mistakes.CrossingCellCm > 0:
		return w.changedPairs[world.Pair{Observer: w.observer, Subject: subject}]
	default:
		return len(w.occluders.changed) > 0 &&
			w.occluders.changedIn(boundsOfDiscs(w.body.Pos, 1, other.point(), other.extentCm+1))
	}
}

// evaluate decides the visibility of a candidate, and emits an event if the candidate entered or left.
// It runs the stages only if the distance alone cannot decide.
func (w *worker) evaluate(subject world.Slot, before visibility) (now visibility) {
	other := &w.changes.entities[subject]
	either := w.packed.flags | other.flags
	w.work.Checked++
	if either&checkEveryTick != 0 || w.packed.within(other, int64(w.leaveCm)) {
		switch {
		case either&needsStages != 0 || w.packed.region != other.region || w.allNeedStages:
			now = w.runStages(subject, before)
		case either&teleported == 0 && before.visible && w.packed.within(other, int64(w.set.keepCm)), // hysteresis
			w.packed.within(other, int64(w.enterCm)):
			now = visibility{true, w.store.defaults[0]}
		}
	}
	if now.visible && !before.visible {
		w.emit(subject, world.Enter)
	} else if before.visible && !now.visible {
		w.emit(subject, world.Leave)
	}
	return now
}

func (w *worker) emit(subject world.Slot, tr world.Transition) {
	e := world.Event{Pair: world.Pair{Observer: w.observer, Subject: subject}, Transition: tr}
	if tr == world.Enter {
		w.enters = append(w.enters, e)
	} else {
		w.leaves = append(w.leaves, e)
	}
}
