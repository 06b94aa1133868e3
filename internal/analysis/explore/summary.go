package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
)

// Summary is the result of the explore command.
type Summary struct {
	OK         bool                         `json:"ok"`
	Strategy   string                       `json:"strategy"`
	Schedules  int                          `json:"schedules"`
	Exhaustive bool                         `json:"exhaustive"`
	Kinds      []string                     `json:"kinds"`
	Tolerated  bool                         `json:"tolerated"` // some schedule had a finding that the strategy tolerates
	First      *analysis.Finding            `json:"first"`
	Failed     []analysis.FailedExpectation `json:"failed_expectations"` // each failed under at least one schedule
	Shrunk     *Shrunk                      `json:"-"`                   // nil if nothing failed, or shrinking did not work
}

// Shrunk is the smallest run that was found with the same kind of finding as Summary.First.
type Shrunk struct {
	Repro    document.Repro
	Entities int
	Commands int // not counting the first tick's spawns
}

// Summarize searches the schedules of a History's run, including its edits, and
// shrinks the first failure. If it is cancelled or cannot shrink the failure, it
// returns the rest of the Summary with the error.
func Summarize(ctx context.Context, h *history.History, options Options) (*Summary, error) {
	doc, strategy := h.Document(), h.Config().Ranges.Strategy
	s := &Summary{Strategy: strategy.String(), Kinds: []string{}, Failed: []analysis.FailedExpectation{}}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	run := Run{Config: h.Config(), Steps: h.Steps(), Step: h.Commands(), Check: func(e *engine.Engine) {
		if err := e.Frame().Err; err != nil {
			doc.Halt(err)
			cancel()
		}
		// The search goes back and forth between ticks, so each tick is checked on its own.
		var checks []explain.Check
		for _, x := range doc.ExpectedBetween(e.Frame().Tick, e.Frame().Tick) {
			checks = append(checks, explain.CheckExpectation(e, x))
		}
		s.addFailed(analysis.FailedExpectations(checks))
	}}
	result := Search(ctx, run, options)
	s.OK = result.Failure == nil && len(s.Failed) == 0
	s.Schedules, s.Exhaustive, s.Tolerated = result.Schedules, result.Exhaustive, result.Tolerated
	for _, kind := range result.Kinds {
		s.Kinds = append(s.Kinds, kind.String())
	}
	if result.Failure == nil {
		return s, ctx.Err()
	}

	s.First = new(analysis.NewFinding(&result.Failure.Finding, strategy))
	if result.Failure.Finding.Layer == world.LayerSolver {
		return s, errors.New("the first finding comes from the solver and is not a race, so there is nothing to shrink")
	}
	c, err := Shrink(ctx, run, result.Failure)
	if err != nil {
		return s, fmt.Errorf("cannot shrink: %w", err)
	}
	f := c.Finding
	s.Shrunk = &Shrunk{Entities: len(c.IDs()), Commands: len(slices.Concat(c.Ticks[1:]...)), Repro: document.Repro{
		Title:  fmt.Sprintf("Smallest %v under %s", f.Kind, strategy.Title()),
		About:  fmt.Sprintf("Tick %d ends with a %v %v for %s and %s: %s. Step through it with < and >.", f.From, f.Layer, f.Kind, f.Observer, f.Subject, f.Cause),
		Config: c.Config, Ticks: c.Ticks,
	}}
	return s, nil
}

// addFailed keeps the earliest failure of each expectation, under any schedule.
func (s *Summary) addFailed(failed []analysis.FailedExpectation) {
	for _, x := range failed {
		switch i := slices.IndexFunc(s.Failed, func(y analysis.FailedExpectation) bool { return y.Line == x.Line && y.Subject == x.Subject }); {
		case i < 0:
			s.Failed = append(s.Failed, x)
		case x.Tick < s.Failed[i].Tick:
			s.Failed[i] = x
		}
	}
}
