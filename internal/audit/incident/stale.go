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
	first, last int // the steps whose findings and events are the evidence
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
		first, latest := g.Findings[in.Findings[0]].Step, g.Findings[in.Findings[len(in.Findings)-1]].Step
		t := &staleTest{incident: in, first: first, last: min(first+stepsAfter, latest)}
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
		t.conclude()
	}
}

func (t *staleTest) step(step Step, slots map[string]world.Slot, findings []audit.Finding) {
	self, alive := slots[t.incident.Entity]
	if !alive || step.Index < t.first-stepsBefore || step.Index > t.last {
		return
	}
	if n := len(t.places); n > 0 && step.Index <= t.first {
		t.places[n-1].nextTick = step.Frame.Tick
	}
	if step.Index < t.first {
		t.places = append(t.places, stalePlace{pos: step.Frame.World.Bodies[self].Pos})
		return
	}
	for _, i := range t.incident.Findings {
		if f := &findings[i]; f.Kind.Lasting() && f.Step <= step.Index && step.Frame.Tick <= f.To {
			t.checks++
			t.eachAgreeing(step, slots, f.Observer, f.Subject, f.Kind == oracle.Ghost, func(p *stalePlace) { p.findings++ })
		}
	}
	for _, e := range step.Events() {
		if (e.Kind == document.Enter || e.Kind == document.Leave) && (e.Observer == t.incident.Entity) != (e.Subject == t.incident.Entity) {
			t.eachAgreeing(step, slots, e.Observer, e.Subject, e.Kind == document.Enter, func(p *stalePlace) { p.events++ })
		}
	}
}

// eachAgreeing calls count for each place from which the rule allows the server's belief about a pair.
func (t *staleTest) eachAgreeing(step Step, slots map[string]world.Slot, observer, subject string, entered bool, count func(*stalePlace)) {
	o, hasObserver := slots[observer]
	s, hasSubject := slots[subject]
	if !hasObserver || !hasSubject {
		return
	}
	bodies := step.Frame.World.Bodies
	pair := audit.Pair{Pair: world.Pair{Observer: o, Subject: s}, ObserverPos: bodies[o].Pos, SubjectPos: bodies[s].Pos, ExtentCm: bodies[s].ExtentCm}
	stale := &pair.SubjectPos
	if observer == t.incident.Entity {
		stale = &pair.ObserverPos
	}
	for i := range t.places {
		*stale = t.places[i].pos
		if v := step.Rule.Verdict(pair); v == audit.Either || entered == (v == audit.In) {
			count(&t.places[i])
		}
	}
}

// conclude names the cause if the best place explains nearly all the wrong pairs. Several
// ticks may fit equally, for example while the entity stayed in one cell.
func (t *staleTest) conclude() {
	if len(t.places) == 0 {
		return
	}
	score := func(p stalePlace) int { return p.findings + p.events }
	best := slices.MaxFunc(t.places, func(a, b stalePlace) int { return score(a) - score(b) })
	if t.checks == 0 || 10*best.findings < 8*t.checks {
		return
	}
	ties := slices.DeleteFunc(t.places, func(p stalePlace) bool { return score(p) < score(best) })
	in, earliest, latest := t.incident, ties[0].nextTick, ties[len(ties)-1].nextTick
	in.Likely, in.Summary = audit.StalePosition, fmt.Sprintf("%s stopped updating at tick %d", in.Entity, latest)
	if earliest < latest {
		in.Summary += fmt.Sprintf(", or as early as tick %d", earliest)
	}
}
