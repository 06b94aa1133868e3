package audit

import (
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// pairState is what the rows have said about one observer and one subject.
type pairState struct {
	subject  int32
	entered  bool // according to its events
	unknown  bool // it may have entered before the log began, so it is not judged
	mayLeave bool // its next event may be a Leave, even though it is not entered
	unjudged bool // it is dormant because one entity vanished while it was entered

	stepsOut    int // for how many steps in a row its verdict has been Out
	lastDespawn int // the step of the last despawn that applyDespawn has handled
	lastNear    int // the last step on which its verdict was not Out
	lastRow     int // the step of its last row
	line        int // of its last row

	open *Finding // its current ghost or miss, or nil

	// Clones of an Auditor share these two, so they are replaced and never modified.
	previous  *Finding  // its last ghost or miss, if that ended with no event; kept until its next event
	undecided []Finding // the far ghosts that have ended, and that are excused if the pair comes near in time
}

// judgeObserver judges all the pairs of one observer, given its rows of this tick.
func (a *Auditor) judgeObserver(observer int32, rows []eventRow) {
	o := &a.entities.all[observer]
	for i := range o.pairs {
		a.pairIndex[o.pairs[i].subject] = int32(i + 1)
	}
	o.hasObserved = o.hasObserved || len(rows) > 0
	if o.present() && (a.judge.body(o).Player || a.step <= 2) {
		a.judge.visitNear(o, func(subject int32) {
			if subject != observer && a.pairIndex[subject] == 0 && a.judge.verdict(o, &a.entities.all[subject]) != Out {
				a.activePair(pairKey{observer, subject})
			}
		})
	}
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && rows[n].subject == rows[0].subject {
			n++
		}
		a.applyRows(o, a.activePair(rows[0].pairKey), rows[:n])
		rows = rows[n:]
	}

	active := o.pairs[:0]
	for i := range o.pairs {
		p, s := &o.pairs[i], &a.entities.all[o.pairs[i].subject]
		a.pairIndex[p.subject] = 0
		a.applyDespawn(o, s, p)
		switch known := o.stateKnown() && s.stateKnown(); {
		case a.updateFinding(o, s, p, known):
			active = append(active, *p)
		case p.mayLeave || !known:
			p.unjudged = p.entered && (o.vanished || s.vanished)
			a.dormant[pairKey{observer, p.subject}] = *p
		}
	}
	o.pairs = active
}

// activePair returns a pair of the observer that is being judged. If the pair is
// dormant or new, it is first added to that observer's pairs.
func (a *Auditor) activePair(k pairKey) *pairState {
	o, s := &a.entities.all[k.observer], &a.entities.all[k.subject]
	if a.pairIndex[k.subject] == 0 {
		p, wasDormant := a.dormant[k]
		delete(a.dormant, k)
		if !wasDormant {
			predatesLog := o.predatesLog && o.appeared == a.step || s.predatesLog && s.appeared == a.step
			p = pairState{subject: k.subject, lastDespawn: a.step - 1, unknown: predatesLog || !o.stateKnown() || !s.stateKnown()}
			// A late event at the very start may belong to a tick before the log began.
			p.mayLeave = p.unknown || a.step <= a.settings.Log.Grace+1 && (o.predatesLog || s.predatesLog)
		}
		o.pairs = append(o.pairs, p)
		a.pairIndex[k.subject] = int32(len(o.pairs))
	}
	return &o.pairs[a.pairIndex[k.subject]-1]
}

// implicitLeave returns the step of the last despawn that ends a pair with no need
// for a Leave row, or 0. The despawn of an observer always does, because it has no client left to tell.
func (a *Auditor) implicitLeave(o, s *entity) int {
	if a.settings.Log.DespawnLeaves {
		return max(o.despawned, s.despawned)
	}
	return o.despawned
}

// applyDespawn ends a pair if it has a new implicit Leave.
func (a *Auditor) applyDespawn(o, s *entity, p *pairState) {
	if step := a.implicitLeave(o, s); step > p.lastDespawn {
		p.lastDespawn, p.mayLeave, p.entered, p.unknown = step, p.mayLeave || p.entered, false, false
	}
}

// applyRows applies one pair's rows of this tick, and reports any duplicates.
func (a *Auditor) applyRows(o *entity, p *pairState, rows []eventRow) {
	s := &a.entities.all[p.subject]
	a.applyDespawn(o, s, p)
	if p.lastRow = a.step; !a.settings.Log.Leaves {
		last := rows[len(rows)-1]
		p.entered, p.line, p.unknown, p.mayLeave = last.enter, last.line, false, false
		return
	}
	verdict := Either
	if o.stateKnown() && s.stateKnown() {
		verdict = a.judge.verdict(o, s)
	}
	if step := a.implicitLeave(o, s); step > 0 && a.step-step <= a.settings.Log.Grace {
		a.applyRowsAfterDespawn(p, rows, verdict)
		return
	}

	net := netEnters(rows)
	if p.mayLeave {
		p.entered = net < 0 || net == 0 && (verdict == In || verdict == Either && !rows[0].enter)
	}

	// Threads may write a tick's rows in any order. So the rows are accepted if in
	// some order they alternate, and end in a state that the verdict allows.
	endsEntered := net > 0 || net == 0 && p.entered
	canAlternate := net == 0 || net == 1 && !p.entered || net == -1 && p.entered
	if canAlternate && (verdict == Either || endsEntered == (verdict == In)) {
		p.entered, p.line = endsEntered, rows[len(rows)-1].line
	} else {
		for _, r := range rows {
			if p.line = r.line; r.enter == p.entered {
				a.reportDuplicate(o, s, p)
			}
			p.entered = r.enter
		}
	}
	if len(rows) == 1 && a.judge.sameWorld(o, s) {
		if !p.entered {
			a.countCorrectLeave(o, s)
		}
		a.addSample(o, s, p.entered)
	}
	// Rows that cancel out do not show whether the pair was entered before them.
	p.unknown, p.mayLeave, p.previous = false, p.mayLeave && net == 0, nil
}

// netEnters returns the number of Enters minus the number of Leaves.
func netEnters(rows []eventRow) (net int) {
	for _, r := range rows {
		if r.enter {
			net++
		} else {
			net--
		}
	}
	return net
}

// applyRowsAfterDespawn applies rows that come just after an implicit Leave. They may
// be late rows of the generation that ended. So they are never duplicates, and an
// Enter counts only if the verdict allows it.
func (a *Auditor) applyRowsAfterDespawn(p *pairState, rows []eventRow, verdict Verdict) {
	last := rows[len(rows)-1]
	entered := last.enter || verdict == In && slices.ContainsFunc(rows, eventRow.isEnter)
	// Inside a hysteresis band, nothing shows which generation an Enter was for.
	p.unknown = entered && verdict == Either && a.traits.HasBand
	p.entered, p.line, p.mayLeave, p.previous = entered && verdict != Out && !p.unknown, last.line, true, nil
}

func (a *Auditor) reportDuplicate(o, s *entity, p *pairState) {
	kind := oracle.DuplicateLeave
	if p.entered {
		kind = oracle.DuplicateEnter
	}
	f := a.newFinding(o, s, p, kind)
	f.Ticks, f.Healed = 1, true
	a.Ended = append(a.Ended, f)
}

// updateFinding opens, extends or ends a pair's ghost or miss. It reports whether
// the pair must be checked again on the next tick.
func (a *Auditor) updateFinding(o, s *entity, p *pairState, known bool) (active bool) {
	verdict, grace := Either, a.settings.Log.Grace
	if known {
		verdict = a.judge.verdict(o, s)
	}
	if p.stepsOut++; verdict != Out {
		p.stepsOut, p.lastNear = 0, a.step
	}
	if a.settings.Log.Leaves || verdict != Out {
		p.unknown = p.unknown && p.stepsOut <= grace
	} else if p.lastRow < a.step {
		// With no Leave, the log does not show when a client forgets a subject. The
		// client may still have a subject that stays near, so that needs no new Enter.
		p.entered, p.unknown = false, (p.entered || p.unknown) && a.judge.withinTwiceTheRange(o, s)
	}

	wrong, kind := !p.unknown && (p.entered && verdict == Out || !p.entered && verdict == In), oracle.Missed
	if p.entered {
		kind = oracle.Ghost
	}
	if p.open != nil && (!wrong || p.open.Kind != kind) {
		a.endFinding(p)
	}
	if wrong {
		a.extendFinding(o, s, p, kind)
	}
	if p.undecided != nil {
		a.decide(o, s, p)
	}
	wasNear := p.lastNear > 0 && a.step-p.lastNear <= grace+1
	return p.undecided != nil || known && (p.entered || p.unknown || wasNear || p.previous != nil && p.stepsOut <= grace+1)
}

// extendFinding adds this tick to a pair's ghost or miss, which it opens if necessary.
func (a *Auditor) extendFinding(o, s *entity, p *pairState, kind oracle.Kind) {
	if p.open == nil {
		p.open = new(a.newFinding(o, s, p, kind))
		p.open.far = kind == oracle.Ghost && a.isFarEnter(o, s, p)
		p.open.oldPosition = [2]bool{o.hasOldPosition(a.step), s.hasOldPosition(a.step)}
	}
	f := p.open
	f.To, f.Ticks, f.Pair = a.frame.Tick, f.Ticks+1, slots(o, s)
	if f.Likely == DespawnWithoutLeave && s.present() {
		a.changeCauseToReuse(f, s)
	}
	if f.provenTicks <= a.settings.Log.Grace && !a.judge.borderline(o, s) {
		f.provenTicks++
	}
	f.far = f.far && !a.excusesFarEnter(o, s, p, f)
	f.Tolerated = f.provenTicks <= a.settings.Log.Grace && !f.far
	a.Open = append(a.Open, *f)
}

// isFarEnter reports whether a pair that is Out has just entered, and no lag can explain that.
func (a *Auditor) isFarEnter(o, s *entity, p *pairState) bool {
	grace := a.settings.Log.Grace
	wasNear := p.lastNear > 0 && a.step-p.lastNear <= grace+1
	fromBeforeLog := a.step <= grace+1 && (o.predatesLog || s.predatesLog)
	return p.lastRow == a.step && o.present() && s.present() && a.judge.body(o).Player && !wasNear && !fromBeforeLog
}

// excusesFarEnter reports whether a pair is near on this tick, within the grace after
// its Enter. The Enter may then have come before the positions that caused it.
func (a *Auditor) excusesFarEnter(o, s *entity, p *pairState, f *Finding) bool {
	grace, enterStep := a.settings.Log.Grace, f.Step+1
	if a.step-enterStep > grace {
		return false
	}
	// If an entity jumps or despawns between two of its positions, the log does not show where it was meanwhile.
	for i, e := range [...]*entity{o, s} {
		if last := max(e.jumped, e.despawned); f.oldPosition[i] && last > 0 && last >= enterStep-grace {
			return true
		}
	}
	return p.lastNear == a.step || a.judge.almostInRange(o, s)
}

func (a *Auditor) endFinding(p *pairState) {
	f := p.open
	f.Healed, p.open = true, nil
	if p.lastRow < a.step {
		p.previous = f
	}
	if f.far && f.provenTicks <= a.settings.Log.Grace {
		p.undecided = append(slices.Clip(p.undecided), *f)
	} else {
		a.Ended = append(a.Ended, *f)
	}
}

// decide ends each of a pair's undecided ghosts once it is excused, or once its grace is over.
// Until then the ghost is listed as open, so that it is reported if the log ends.
func (a *Auditor) decide(o, s *entity, p *pairState) {
	var waiting []Finding
	for _, f := range p.undecided {
		if f.Tolerated = a.excusesFarEnter(o, s, p, &f); f.Tolerated || a.step-1-f.Step >= a.settings.Log.Grace {
			a.Ended = append(a.Ended, f)
		} else {
			a.Open, waiting = append(a.Open, f), append(waiting, f)
		}
	}
	p.undecided = waiting
}

func slots(o, s *entity) world.Pair {
	if !o.present() || !s.present() {
		return world.Pair{Observer: world.Nobody, Subject: world.Nobody}
	}
	return world.Pair{Observer: o.slot, Subject: s.slot}
}

func (a *Auditor) newFinding(o, s *entity, p *pairState, kind oracle.Kind) Finding {
	f := Finding{Step: a.step - 1, Line: p.line, Finding: oracle.Finding{
		Serial: a.nextSerial, Layer: world.LayerReported, Kind: kind, Observer: o.id, Subject: s.id, Pair: slots(o, s), From: a.frame.Tick, To: a.frame.Tick,
	}}
	f.Capped = a.judge.capped != nil && o.present() && a.judge.capped.Cap(o.slot) > 0
	a.nextSerial++
	a.inferCause(&f, o, s, p)
	return f
}
