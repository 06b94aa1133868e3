// Package explore searches for orders of worker steps under which a run fails, as a
// model checker does, and shrinks a failure to a few moves.
//
// It drives the real strategy code. If there are few enough orders, it tries them
// all (exhaustive.go). Otherwise it tries a seeded sample (sample.go).
package explore

import (
	"context"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Run is what to explore. Its Config's schedule is ignored.
type Run struct {
	Config engine.Config
	Steps  int
	Step   func(step int) (world.Tick, []engine.Command)

	// Check, if set, is called after every tick of every schedule.
	Check func(*engine.Engine)
}

// Options bound a Search. The zero Options take a few seconds.
type Options struct {
	Samples  int                               // schedules to try if not all can be; 0 picks a number for the run's size
	Progress func(schedules int, done float64) // done is from 0 to 1
}

// Result is what a Search found.
type Result struct {
	Schedules  int           // how many were tried; equivalent schedules count once
	Exhaustive bool          // every schedule was tried
	Kinds      []oracle.Kind // of the range findings that were not tolerated, in order
	Tolerated  bool          // some schedule had a finding that its strategy tolerates
	Failure    *Failure      // the earliest, or nil
}

// Failure is a finding that is not tolerated, and the order of steps that causes it.
type Failure struct {
	Finding oracle.Finding
	Step    int   // the first step on which the finding was not tolerated
	Order   []int // the worker of every step up to the end of that tick
}

// Work is measured in pairs checked, so that a result does not depend on the
// machine. Each phase of a Search may spend the budget.
const (
	budget      = 150_000_000
	workPerTick = 2000
)

type search struct {
	Run
	Options
	result Result
	kinds  [oracle.WrongHit + 1]bool
	wanted func(*oracle.Finding) bool // which findings make a Failure
	prune  bool

	budget, spent int
}

// Search tries the schedules of a run. If ctx ends, it returns what it has so far.
func Search(ctx context.Context, run Run, options Options) Result {
	return newSearch(run, options).run(ctx)
}

func newSearch(run Run, options Options) *search {
	// A sampling oracle could miss the one pair that races, so the oracle checks every pair.
	// The network is off, because no schedule affects it.
	run.Config.Oracle, run.Config.Net.Enabled = oracle.Config{Enabled: true, Full: engine.MaxEntities}, false
	run.Config.Ranges.Schedule, run.Config.Ranges.Order = ranges.Lockstep, nil
	return &search{Run: run, Options: options, wanted: func(*oracle.Finding) bool { return true }, prune: true, budget: budget}
}

func (s *search) run(ctx context.Context) Result {
	if s.result.Exhaustive = s.tryAll(ctx); !s.result.Exhaustive {
		s.sample(ctx)
	}
	for kind, found := range s.kinds {
		if found {
			s.result.Kinds = append(s.result.Kinds, oracle.Kind(kind))
		}
	}
	return s.result
}

// trial is a run under one schedule, part of the way through.
type trial struct {
	engine *engine.Engine
	order  []int
}

// advance runs a step of a trial, under an order that choose gives.
func (s *search) advance(t *trial, step int, choose func([]ranges.Pending) int) {
	tick, commands := s.Step(step)
	f := t.engine.StepWith(tick, commands, ranges.Control{Choose: func(runnable []ranges.Pending) int {
		t.order = append(t.order, choose(runnable))
		return t.order[len(t.order)-1]
	}})
	s.spent += workPerTick + f.Alive*(f.Oracle.Followed+s.Config.Ranges.Workers)
}

// recordFindings adds the findings of a trial's latest step to the result.
func (s *search) recordFindings(t *trial, step int) {
	if s.Check != nil {
		s.Check(t.engine)
	}
	report := t.engine.Frame().Oracle
	for _, findings := range [][]oracle.Finding{report.Ended, report.Open} {
		for i := range findings {
			f := &findings[i]
			if f.Tolerated {
				s.result.Tolerated = true
				continue
			}
			if f.Layer == world.LayerRange {
				s.kinds[f.Kind] = true
			}
			best := s.result.Failure
			if s.wanted(f) && (best == nil || step < best.Step || step == best.Step && switches(t.order) < switches(best.Order)) {
				s.result.Failure = &Failure{Finding: *f, Step: step, Order: slices.Clone(t.order)}
			}
		}
	}
}

func (s *search) reportProgress(done float64) {
	if s.Progress != nil {
		s.Progress(s.result.Schedules, min(done, 1))
	}
}

// switches counts how often an order changes worker.
func switches(order []int) (n int) {
	for i := 1; i < len(order); i++ {
		if order[i] != order[i-1] {
			n++
		}
	}
	return n
}
