package incident

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// The steps, before and after an entity's first finding, that are tested for a stale position.
const stepsBefore, stepsAfter = 150, 60

// staleTest tests whether the server behaves as if an entity had stayed where it was on some tick.
type staleTest struct {
	incident    *Incident
	findings    []int // those of the incident's findings that have its entity
	capped      bool  // a cap can explain why any pair is not entered, so only entered pairs are evidence
	first, last int   // the steps whose findings and events are the evidence
	grace       int
	recent      [][]geom.Point // positions by slot, on a few of the latest steps
	places      []stalePlace
	checks      int // how many wrong pairs each place has been tested on
}

// stalePlace is a position at which the entity may have been left.
type stalePlace struct {
	pos      geom.Point
	nextTick world.Tick // the first tick whose move would have been lost
	findings int        // how many checks of wrong pairs it explains
	events   int        // how many of the entity's events it explains
}

// findStalePositions replays the start of each suspect incident, and names the cause of
// each incident that one old position explains.
func (g *grouper) findStalePositions(suspects []int) {
	var tests []*staleTest
	end := 0
	for _, i := range suspects {
		in := &g.incidents[i]
		own := g.filter(in.Findings, func(f *audit.Finding) bool { return involves(f, in.Entity) })
		// The first finding may have begun as a late event, up to the grace before the entity stopped.
		first, latest := g.Findings[own[0]].Step+g.Grace, g.Findings[own[len(own)-1]].Step+g.Grace
		t := &staleTest{incident: in, findings: own, grace: g.Grace, first: first, last: min(first+stepsAfter, latest)}
		t.capped = slices.ContainsFunc(own, func(i int) bool { return g.Findings[i].Capped })
		tests, end = append(tests, t), max(end, t.last)
	}
	if len(tests) == 0 || !g.Has.Positions {
		return
	}
	slots := map[string]world.Slot{}
	for step := range g.Replay {
		for _, s := range step.Frame.Despawned {
			delete(slots, step.Frame.ID(s))
		}
		for _, s := range step.Frame.Spawned {
			slots[step.Frame.ID(s)] = s
		}
		for _, t := range tests {
			t.step(step, slots, g.Findings)
		}
		if step.Index >= end {
			break
		}
	}
	for _, t := range tests {
		t.conclude(g.Log)
	}
}

func (t *staleTest) step(step Step, slots map[string]world.Slot, findings []audit.Finding) {
	self, alive := slots[t.incident.Entity]
	if !alive || step.Index < t.first-stepsBefore || step.Index > t.last {
		return
	}
	t.remember(step)
	if n := len(t.places); n > 0 && step.Index <= t.first {
		t.places[n-1].nextTick = step.Frame.Tick
	}
	if step.Index < t.first {
		t.places = append(t.places, stalePlace{pos: step.Frame.World.Bodies[self].Pos})
		return
	}
	for _, i := range t.findings {
		f := &findings[i]
		if !f.Kind.Lasting() || f.Step > step.Index || step.Frame.Tick > f.To {
			continue
		}
		// A finding that only the cap makes wrong says nothing about the position.
		if pair, ok := pairOf(step, slots, f.Observer, f.Subject); ok && (!t.capped || step.Rule.Verdict(pair) == audit.Out) {
			t.checks++
			t.eachAgreeing(step, pair, f.Kind == oracle.Ghost, func(p *stalePlace) { p.findings++ })
		}
	}
	for _, e := range step.Events() {
		isEvidence := e.Kind == document.Enter || e.Kind == document.Leave && !t.capped
		if !isEvidence || (e.Observer == t.incident.Entity) == (e.Subject == t.incident.Entity) {
			continue
		}
		if pair, ok := pairOf(step, slots, e.Observer, e.Subject); ok {
			t.eachAgreeing(step, pair, e.Kind == document.Enter, func(p *stalePlace) { p.events++ })
		}
	}
}

// pairOf reports false if one of the entities is not alive.
func pairOf(step Step, slots map[string]world.Slot, observer, subject string) (audit.Pair, bool) {
	o, hasObserver := slots[observer]
	s, hasSubject := slots[subject]
	if !hasObserver || !hasSubject {
		return audit.Pair{}, false
	}
	return audit.PairIn(step.Frame.World, o, s), true
}

// remember keeps a few samples of everyone's positions, which go back by the grace.
func (t *staleTest) remember(step Step) {
	const samples = 4
	every := max((t.grace+samples-1)/samples, 1)
	if step.Index < t.first-t.grace || (step.Index-t.first)%every != 0 {
		return
	}
	bodies := step.Frame.World.Bodies
	positions := make([]geom.Point, len(bodies))
	for i := range bodies {
		positions[i] = bodies[i].Pos
	}
	t.recent = append(t.recent, positions)
	t.recent = t.recent[max(len(t.recent)-1-(t.grace+every-1)/every, 0):]
}

// eachAgreeing calls count for each place from which the rule allows the server's belief about a pair.
// Events may be late, so the belief may come from any recent position of the other entity.
func (t *staleTest) eachAgreeing(step Step, pair audit.Pair, entered bool, count func(*stalePlace)) {
	stale, other, otherSlot := &pair.SubjectPos, &pair.ObserverPos, pair.Observer
	if step.Frame.ID(pair.Observer) == t.incident.Entity {
		stale, other, otherSlot = other, stale, pair.Subject
	}
	others := []geom.Point{*other}
	for _, positions := range t.recent {
		if int(otherSlot) < len(positions) {
			others = append(others, positions[otherSlot])
		}
	}
	agrees := func(at geom.Point) bool {
		*other = at
		v := step.Rule.Verdict(pair)
		return v == audit.Either || entered == (v == audit.In)
	}
	for i := range t.places {
		if *stale = t.places[i].pos; slices.ContainsFunc(others, agrees) {
			count(&t.places[i])
		}
	}
}

// conclude names the cause if the best place explains nearly all the wrong pairs. Several
// ticks may fit equally, for example while the entity stayed in one cell.
func (t *staleTest) conclude(log *document.Document) {
	if len(t.places) == 0 {
		return
	}
	score := func(p stalePlace) int { return p.findings + p.events }
	best := slices.MaxFunc(t.places, func(a, b stalePlace) int { return score(a) - score(b) })
	if t.checks == 0 || 10*best.findings < 8*t.checks {
		return
	}
	// The checks that even the best place fails show how much noise there is, for example from late events.
	noise := (t.checks - best.findings) / 2
	ties := slices.DeleteFunc(t.places, func(p stalePlace) bool { return score(p) < score(best)-noise })
	in, earliest, latest := t.incident, ties[0].nextTick, ties[len(ties)-1].nextTick
	in.Likely, in.Summary = audit.StalePosition, fmt.Sprintf("%s stopped updating at %s", in.Entity, log.When(latest))
	if earliest < latest {
		in.Summary += ", or as early as " + log.When(earliest)
	}
}
