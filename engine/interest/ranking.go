package interest

import (
	"cmp"
	"slices"

	"aoiviz/engine/world"
)

// Ranked is a subject that passes every stage before the cap, and so competes for a place under it.
type Ranked struct {
	Subject    world.Slot
	BandCm     int32   // the hysteresis band, if the pair has it; a visible subject ranks as if it were this much nearer
	DistanceCm float64 // from the nearest viewpoint that passes
}

// RankCm returns the distance by which the subject is ranked.
func (r Ranked) RankCm() float64 { return r.DistanceCm - float64(r.BandCm) }

// capOf returns the most subjects that a player sees, or 0 if there is no limit.
func (c *Config) capOf(player *world.Standing) int { return int(cmp.Or(player.Cap, c.Cap)) }

// compareRanks puts the nearer subject first. Of two that are equally near, the lower ID is first.
func (e *evaluator) compareRanks(a, b Ranked) int {
	switch x, y := a.RankCm(), b.RankCm(); {
	case x < y:
		return -1
	case x > y:
		return 1
	}
	return cmp.Or(cmp.Compare(e.world.Entities[a.Subject].ID, e.world.Entities[b.Subject].ID), cmp.Compare(a.Subject, b.Subject))
}

// compareViewpoints compares what two viewpoints give for one subject, and puts the nearer first.
func compareViewpoints(a, b Ranked) int {
	return cmp.Or(cmp.Compare(a.DistanceCm, b.DistanceCm), cmp.Compare(b.BandCm, a.BandCm))
}

// mergeNearest appends to merged the union of two lists that are in Slot order. For a subject that is
// in both lists, it keeps the entry of the nearer viewpoint.
func mergeNearest(merged, a, b []Ranked) []Ranked {
	for len(a) > 0 && len(b) > 0 {
		switch x, y := a[0], b[0]; {
		case x.Subject < y.Subject:
			merged, a = append(merged, x), a[1:]
		case x.Subject > y.Subject:
			merged, b = append(merged, y), b[1:]
		case compareViewpoints(x, y) <= 0:
			b = b[1:]
		default:
			a = a[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// rescanViewpoints rebuilds the visible set of the current observer, which has a cap or may have several
// viewpoints. One of its pairs can change because a third entity moves, so it has no neighbor list, and
// this runs on every tick. The subjects that bypass the range layer are left as they are.
func (w *worker) rescanViewpoints() {
	w.passing = w.passing[:0]
	w.viewpoints = appendViewpoints(w.viewpoints[:0], w.world, w.observer, w.rules.allies[w.config.Shared.group(&w.self.Standing)])
	for _, s := range w.viewpoints {
		v := w.config.newViewpoint(w.world, s)
		w.addPassing(&v, w.offer.Candidates(s))
		if s != w.observer {
			w.addPassing(&v, []world.Slot{s}) // a viewpoint sees itself, but is not its own candidate
		}
	}
	if limit := w.config.capOf(&w.self.Standing); limit > 0 && len(w.passing) > limit && !w.config.Mistakes.SkipExact {
		w.keepNearest(limit)
	}
	w.applyPassing()
}

// addPassing adds to w.passing the subjects that pass every stage before the cap from one viewpoint.
func (w *worker) addPassing(v *viewpoint, subjects []world.Slot) {
	from, boundCm := &w.changes.entities[v.slot], w.config.Shape.boundCm(int64(v.leaveCm))
	found, old := w.fromViewpoint[:0], w.set.visible
	w.work.Candidates += len(subjects)
	w.work.Checked += len(subjects)
	for _, subject := range subjects {
		other := &w.changes.entities[subject]
		either := w.packed.flags | other.flags
		if either&checkEveryTick == 0 && !from.within(other, boundCm) || subject == w.observer || w.bypasses(subject) {
			continue
		}
		for len(old) > 0 && old[0] < subject {
			old = old[1:]
		}
		wasVisible := len(old) > 0 && old[0] == subject
		if w.needsStages(other) {
			if w.accepts(w.firstFailure(v, subject, wasVisible), subject, wasVisible) {
				found = append(found, w.rank(v, subject, wasVisible))
			}
			continue
		}
		r := Ranked{Subject: subject}
		if wasVisible && (from.flags|other.flags)&teleported == 0 {
			r.BandCm = w.keepCm(v) - v.enterCm
		}
		if from.within(other, int64(v.enterCm+r.BandCm)) {
			r.DistanceCm = from.distanceCm(other)
			found = append(found, r)
		}
	}
	w.fromViewpoint = found
	w.passing, w.scratch = mergeNearest(w.scratch[:0], w.passing, found), w.passing
}

// rank returns how a subject ranks from one viewpoint.
func (e *evaluator) rank(v *viewpoint, subject world.Slot, wasVisible bool) Ranked {
	return Ranked{subject, e.bandCm(v, subject, wasVisible), e.distanceCm(world.Pair{Observer: v.slot, Subject: subject})}
}

// keepNearest removes from w.passing all but the first subjects by rank. It keeps their Slot order.
func (w *worker) keepNearest(limit int) {
	w.scratch = append(w.scratch[:0], w.passing...)
	slices.SortFunc(w.scratch, w.compareRanks)
	last := w.scratch[limit-1]
	w.passing = slices.DeleteFunc(w.passing, func(r Ranked) bool { return r.Subject != last.Subject && w.compareRanks(r, last) > 0 })
}

// applyPassing makes w.passing the current observer's visible set, and emits the events.
func (w *worker) applyPassing() {
	w.visible, w.fieldSets = w.visible[:0], w.fieldSets[:0]
	old, i := w.set.visible, 0
	for _, r := range w.passing {
		for ; i < len(old) && old[i] < r.Subject; i++ {
			w.keepOrLeave(i)
		}
		now := visibility{true, w.store.defaults[0]}
		if w.needsStages(&w.changes.entities[r.Subject]) {
			now.fields = w.fields(r.Subject)
		}
		if i < len(old) && old[i] == r.Subject {
			i++
		} else {
			w.emit(r.Subject, world.Enter)
		}
		w.keep(r.Subject, now)
	}
	for ; i < len(old); i++ {
		w.keepOrLeave(i)
	}
	w.replaceSet()
}
