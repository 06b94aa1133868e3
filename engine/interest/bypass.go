package interest

import (
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// bypasses reports whether the current observer's pair with a subject bypasses the range layer: the
// subject is a child, or is Always for this observer. Distance cannot change such a pair, so only
// updateBypassing evaluates it.
func (w *worker) bypasses(subject world.Slot) bool {
	flags := w.changes.entities[subject].Flags
	return flags&mayBypass != 0 && w.packed.Flags&observing != 0 && (flags&bypassesForAll != 0 || w.alwaysSees(subject))
}

// updateBypassing evaluates the pairs of a batch that bypass the range layer and may have changed. It runs
// after all the other pairs, because a child depends on its parent.
func (w *worker) updateBypassing(b *batch, rescannedAll bool) {
	for observer := b.first; observer < b.end && (rescannedAll || len(w.changes.dirty)+w.changes.everyTickCount > 0); observer++ {
		switch flags := w.changes.entities[observer].Flags; {
		case flags&observing == 0:
		case rescannedAll && w.noNeighborLists(), flags&(dirty|checkEveryTick) != 0:
			w.setObserver(observer)
			w.recheckRevised(rescannedAll)
			w.recheckAllBypassing()
		case len(w.revised) > 0:
			w.setObserver(observer)
			w.recheckRevised(rescannedAll)
			w.recheckRevisedChildren()
		}
	}
	if len(w.rules.children) == 0 {
		return
	}
	// An event for a parent can cause events for its children. Those are appended, and handled in turn.
	for firstLeave, firstEnter := 0, 0; firstLeave < len(w.leaves) || firstEnter < len(w.enters); {
		var e world.Event
		if firstLeave < len(w.leaves) {
			e, firstLeave = w.leaves[firstLeave], firstLeave+1
		} else {
			e, firstEnter = w.enters[firstEnter], firstEnter+1
		}
		if children := w.rules.childrenOf(e.Subject); len(children) > 0 {
			w.setObserver(e.Observer)
			w.recheckBypassing(children)
		}
	}
}

// recheckRevised evaluates the revised subjects that are not children. A subject that no longer
// bypasses the range layer may be far away, where the neighbor list does not notice it.
func (w *worker) recheckRevised(rescanned bool) {
	for i, subject := range w.revised {
		switch {
		case w.world.Parent(subject) != world.Nobody:
		case w.bypasses(subject):
			w.recheckBypassing(w.revised[i : i+1])
		case !rescanned && w.packed.Flags&capOrViewpoints == 0:
			_, isCandidate := simd.Search(w.candidates(), subject)
			w.recheckSubject(subject, isCandidate)
			w.commit()
		}
	}
}

func (w *worker) recheckRevisedChildren() {
	for i, subject := range w.revised {
		if w.world.Parent(subject) != world.Nobody {
			w.recheckBypassing(w.revised[i : i+1])
		}
	}
}

// recheckAllBypassing evaluates every subject that is Always for the current observer, and
// then every child that is visible or whose parent is visible.
func (w *worker) recheckAllBypassing() {
	w.recheckBypassing(w.rules.always)
	if len(w.rules.children) == 0 {
		return
	}
	w.visible = append(w.visible[:0], w.set.visible...) // a copy, because the set changes below
	for i, subject := range w.visible {
		if w.world.Parent(subject) != world.Nobody {
			w.recheckBypassing(w.visible[i : i+1])
		}
		w.recheckBypassing(w.rules.childrenOf(subject))
	}
	w.recheckBypassing(w.rules.childrenOf(w.observer))
}

// recheckBypassing evaluates those of the subjects that bypass the range layer for the current observer.
func (w *worker) recheckBypassing(subjects []world.Slot) {
	for _, subject := range subjects {
		if subject == w.observer || !w.bypasses(subject) {
			continue
		}
		var now visibility
		w.work.Checked++
		if w.bypassFailure(subject, w.set.visible) == Stages {
			now = visibility{true, w.fields(subject)}
		}
		w.setVisibility(subject, now)
	}
}
