package audit

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// Status is what the server and the rule say about one pair on the latest Step.
type Status struct {
	Entered  bool // by the server's events
	Unknown  bool // the pair has had no event, and may have entered before the log began
	Verdict  Verdict
	Evidence string // the numbers behind Verdict, or why there are none
}

// Status describes a pair on the latest Step.
func (a *Auditor) Status(observer, subject string) Status {
	status := Status{Verdict: Either}
	for _, id := range [...]string{observer, subject} {
		if !a.StateKnown(id) {
			status.Evidence = "the log gives no position for " + id
		}
	}
	oIndex, hasObserver := a.entities.indexes[observer]
	sIndex, hasSubject := a.entities.indexes[subject]
	if !hasObserver || !hasSubject {
		return status
	}
	o, s, p := &a.entities.all[oIndex], &a.entities.all[sIndex], a.dormant[pairKey{oIndex, sIndex}]
	for i := range o.pairs {
		if o.pairs[i].subject == sIndex {
			p = o.pairs[i]
		}
	}
	if status.Entered, status.Unknown = p.entered, p.unknown; status.Evidence == "" {
		status.Verdict = a.judge.verdict(o, s)
		status.Evidence = a.judge.explainVerdict(o, s, status.Verdict)
	}
	return status
}

func (j *rangeJudge) explainVerdict(o, s *entity, verdict Verdict) string {
	switch {
	case !o.present() || !s.present():
		return textfmt.Either(s.present(), o.id, s.id) + " has despawned"
	case !j.sameWorld(o, s):
		return "they are in different regions or instances"
	case j.verdictIsFromCap(o, s):
		return "nearer subjects fill the observer's cap"
	case verdict == Out:
		return j.rule.Evidence(j.pairAt(o, s, 0), oracle.Ghost)
	case verdict == In:
		return j.rule.Evidence(j.pairAt(o, s, 0), oracle.Missed)
	}
	return textfmt.Distance(groundDistanceCm(j.pairAt(o, s, 0))) + " apart"
}

// EnteredSubject is a subject that the server has entered for an observer.
type EnteredSubject struct {
	ID      string
	Slot    world.Slot // Nobody if it has despawned
	LastPos geom.Point
	Verdict Verdict
}

// Entered returns the subjects that an observer has by the server's events, on the latest Step.
// It leaves out the subjects whose position the log does not give.
func (a *Auditor) Entered(observer string) (subjects []EnteredSubject) {
	index, ok := a.entities.indexes[observer]
	if !ok {
		return nil
	}
	o := &a.entities.all[index]
	for i := range o.pairs {
		if s := &a.entities.all[o.pairs[i].subject]; o.pairs[i].entered && s.stateKnown() && s.appeared > 0 {
			subjects = append(subjects, EnteredSubject{s.id, s.slot, s.past[0], a.judge.verdict(o, s)})
		}
	}
	return subjects
}

// Rule returns the Rule that the Auditor judges by. It is ready for the pairs of the latest Step.
func (a *Auditor) Rule() Rule { return a.rule }
