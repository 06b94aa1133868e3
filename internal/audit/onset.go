package audit

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// maxSignDelay is the most ticks by which a sign may come before a late event.
const maxSignDelay = 3

// Onset describes a pair on the tick of an event, or on the tick when a finding began.
type Onset struct {
	Tick                    world.Tick
	ObserverPos, SubjectPos geom.Point // the last that are known
	Signs                   Signs
}

// Signs is a set of circumstances that come with certain bugs. Correct events have them
// too, so a sign points to a bug only if it is far commoner among findings than among events.
type Signs uint8

// The signs.
const (
	ObserverJumped  Signs = 1 << iota // it teleported, or moved very far
	SubjectJumped                     // likewise
	BothChangedCell                   // on the same tick, and on different workers if the log has workers
	ObserverJoined                    // it has just spawned
	OnlySurfaceIn                     // the subject's surface is in range, but its centre is not
)

// OnsetOf describes the pair of one of the latest Step's Events. It reports false if a position is missing.
func (a *Auditor) OnsetOf(event document.ServerEvent) (Onset, bool) {
	o, s := a.entities.get(event.Observer), a.entities.get(event.Subject)
	return a.onset(o, s, a.signDelay()), o.appeared > 0 && s.appeared > 0
}

// signDelay returns how many ticks before an event its signs may be.
func (a *Auditor) signDelay() int { return min(a.settings.Log.Grace, maxSignDelay) }

func (a *Auditor) onset(o, s *entity, delay int) Onset {
	onset := Onset{Tick: a.frame.Tick, ObserverPos: o.past[0], SubjectPos: s.past[0]}
	if s.appeared == 0 {
		onset.SubjectPos = onset.ObserverPos
	}
	if !a.judge.sameWorld(o, s) {
		return onset
	}
	mark := func(sign Signs, step int) {
		if step > 0 && a.step-step <= delay {
			onset.Signs |= sign
		}
	}
	mark(ObserverJumped, o.jumped)
	mark(SubjectJumped, s.jumped)
	if !o.predatesLog {
		mark(ObserverJoined, o.appeared)
	}
	if change := a.sharedCellChange(o, s); change.step > 0 && a.step-change.step <= delay {
		onset.Signs, onset.Tick = onset.Signs|BothChangedCell, change.tick
	}
	if p := a.judge.pairAt(o, s, 0); p.ExtentCm > 0 && a.rule.Verdict(p) == In {
		if p.ExtentCm = 0; a.rule.Verdict(p) != In {
			onset.Signs |= OnlySurfaceIn
		}
	}
	return onset
}

// sharedCellChange returns the latest tick on which both entities changed cell. It returns
// the zero cellChange if there is none, or if the log says that they are on one worker.
func (a *Auditor) sharedCellChange(o, s *entity) cellChange {
	if entities := a.frame.World.Entities; a.has.Workers && entities[o.slot].Worker == entities[s.slot].Worker {
		return cellChange{}
	}
	for _, x := range o.cellChanges {
		for _, y := range s.cellChanges {
			if x.step == y.step {
				return x
			}
		}
	}
	return cellChange{}
}

// describeSigns states the signs as facts, in clauses to add to a finding's evidence.
func (a *Auditor) describeSigns(o, s *entity, onset Onset) (text string) {
	if onset.Signs&(ObserverJumped|SubjectJumped) != 0 {
		text += "; " + textfmt.Either(onset.Signs&SubjectJumped != 0, s.id, o.id) + " had just jumped"
	}
	if onset.Signs&ObserverJoined != 0 {
		text += "; " + o.id + " had just spawned"
	}
	if onset.Signs&OnlySurfaceIn != 0 {
		text += "; only the subject's surface is in range"
	}
	if entities := a.frame.World.Entities; onset.Signs&BothChangedCell != 0 && a.has.Workers {
		text += fmt.Sprintf("; both changed cell %s, on workers %d and %d", a.times.At(onset.Tick), entities[o.slot].Worker, entities[s.slot].Worker)
	}
	return text
}
