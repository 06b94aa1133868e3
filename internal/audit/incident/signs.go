package incident

import (
	"fmt"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/textfmt"
)

// signCause is a cause that is inferred from the signs of its findings.
type signCause struct {
	cause     audit.Cause
	signs     audit.Signs                 // a finding needs one of them
	onlyGhost bool                        // only a ghost, or a duplicate that follows, can have this cause
	culprit   func(*audit.Finding) string // or nil
	one, many string                      // a format for an id and [document.Document.At], and a sentence
}

var signCauses = []signCause{
	{cause: audit.Teleport, signs: audit.ObserverJumped | audit.SubjectJumped, culprit: jumperOf,
		one: "%s teleported %s, and its pairs were not updated", many: "pairs go wrong when one of their entities teleports"},
	{cause: audit.Join, signs: audit.ObserverJoined, onlyGhost: true, culprit: observerOf,
		one: "%s was sent far subjects as it spawned %s", many: "observers are sent far subjects as they spawn"},
	{cause: audit.CentreUsed, signs: audit.OnlySurfaceIn, many: "subjects are missed while only their surface is in range"},
	{cause: audit.Race, signs: audit.BothChangedCell, many: "pairs go wrong when both entities change cell on the same tick"},
}

func jumperOf(f *audit.Finding) string {
	return textfmt.Either(f.Onset.Signs&audit.SubjectJumped != 0, f.Subject, f.Observer)
}

func (s *signCause) marks(f *audit.Finding) bool {
	return f.Onset.Signs&s.signs != 0 && (!s.onlyGhost || f.Kind != oracle.Missed)
}

// blames reports whether a marked finding points to an id. Both of its entities may have jumped.
func (s *signCause) blames(f *audit.Finding, id string) bool {
	return s.culprit(f) == id || f.Observer == id && f.Onset.Signs&s.signs&audit.ObserverJumped != 0
}

// beganWith reports whether an entity's findings began with a cause, and on which tick. The later findings
// are its consequences. An earlier finding is allowed if it was only waiting for a late event on that tick.
func (g *grouper) beganWith(s *signCause, id string, findings []int) (world.Tick, bool) {
	blamed := func(f *audit.Finding) bool { return s.culprit != nil && s.marks(f) && s.blames(f, id) }
	marked := g.filter(findings, blamed)
	if len(marked) == 0 {
		return 0, false
	}
	start := &g.Findings[marked[0]]
	first := g.filter(findings, func(f *audit.Finding) bool {
		waiting := f.From < start.From && f.To >= start.From && start.Step-f.Step <= g.Grace
		return f.From <= start.From && !waiting
	})
	return start.From, len(g.filter(first, blamed)) == len(first) && len(g.partners(id, first)) >= 2
}

// bySigns returns a candidate for each signCause. It has no findings if the evidence is too weak.
func (g *grouper) bySigns() []Incident {
	candidates := make([]Incident, len(signCauses))
	for i, s := range signCauses {
		findings := g.filter(g.rest, s.marks)
		share := g.Baseline.share(func(e *event) bool { return e.Signs&s.signs != 0 })
		// With no worker column, a few findings are no proof that the server even has threads.
		const minRacesWithoutWorkers = 5
		unprovenRace := s.cause == audit.Race && !g.Has.Workers && (len(findings) < minRacesWithoutWorkers || 5*len(findings) < 4*len(g.rest))
		if unprovenRace || !farCommoner(len(findings), len(g.rest), share) {
			continue
		}
		candidates[i] = Incident{Likely: s.cause, Findings: findings, Summary: s.many}
		if s.cause == audit.Race && !g.Has.Workers {
			candidates[i].Summary += " (a worker column would show whether threads raced)"
		}
		if s.culprit == nil {
			continue
		}
		if ids := g.distinct(findings, s.culprit); len(ids) == 1 {
			candidates[i].Entity, candidates[i].Summary = ids[0], fmt.Sprintf(s.one, ids[0], g.Log.At(g.Findings[findings[0]].From))
		}
	}
	return candidates
}
