package auditrun

import (
	"errors"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// ErrNoRepro is returned by [Result.ExtractRepro] if the log has no finding that can be run as a scenario.
var ErrNoRepro = errors.New("there is no finding to save")

// How much of a log a Repro holds, in ticks.
const (
	ticksBeforeOrigin = 3
	maxTicksBefore    = 400 // before the finding began
	ticksAfter        = 12  // longer than the default period of strategy B's scan
)

// ChooseFinding returns the finding that has a number. Findings are numbered from 1. Number 0
// selects the first finding of the largest incident.
func (r *Result) ChooseFinding(number int) (*audit.Finding, error) {
	switch {
	case number == 0 && len(r.Incidents) == 0:
		return nil, ErrNoRepro
	case number == 0:
		number = r.Incidents[0].Findings[0] + 1
	case number < 0 || number > len(r.raw):
		return nil, fmt.Errorf("--finding: there is no #%d; the findings are numbered from 1 to %d", number, len(r.raw))
	}
	return &r.raw[number-1], nil
}

// ExtractRepro returns the moves of a finding's two entities, for the few ticks around
// the finding. The number is as for [Result.ChooseFinding].
func (r *Result) ExtractRepro(number int) (document.Repro, error) {
	f, err := r.ChooseFinding(number)
	if err != nil {
		return document.Repro{}, err
	}
	if !r.Has.Positions {
		return document.Repro{}, fmt.Errorf("%w: a scenario needs positions", ErrNoRepro)
	}
	doc := r.doc
	began := doc.StepAt(f.From)
	first, last := max(doc.StepAt(f.Onset.Tick)-ticksBeforeOrigin, began-maxTicksBefore, 0), min(began+ticksAfter, doc.Steps()-1)
	involved := func(id string) bool { return id == f.Observer || id == f.Subject }

	run := explore.Run{Config: doc.Settings.Engine, Steps: doc.Steps(), Step: func(step int) (world.Tick, []engine.Command) {
		return doc.Tick(step), slices.DeleteFunc(slices.Clone(doc.Commands(step)), func(c engine.Command) bool { return !involved(c.Entity()) })
	}}
	c := explore.Transcribe(run, first, last, involved)
	if len(c.IDs()) < 2 {
		return document.Repro{}, fmt.Errorf("%w: the log does not have positions for both entities of %s", ErrNoRepro, f.Who())
	}
	forceRace(&c, f.Subject)

	repro := document.Repro{Config: c.Config, Ticks: c.Ticks, Title: fmt.Sprintf("%v: %s", f.Kind, f.Who()), About: fmt.Sprintf(
		"Ticks %d to %d of %s. On tick %d of this scenario, the server had a %v: %s. Press 1 to 5 to try the same moves under each strategy.",
		doc.Tick(first), doc.Tick(last), doc.Title, began-first, f.Kind, f.Cause)}
	if f.Kind.Lasting() && audit.NewRule(doc.Settings).Traits().MatchesAOI && f.Pair.Observer != world.Nobody {
		repro.Expectations = []document.Expectation{{Tick: world.Tick(began - first), Observer: f.Observer, Subject: f.Subject, Sees: f.Kind == oracle.Missed}}
	}
	return repro, nil
}

// forceRace puts the subject and the observer on two workers that run in lockstep
// under the naive strategy, which is the setup in which a race shows.
func forceRace(c *explore.Case, subject string) {
	r := &c.Config.Ranges
	r.Strategy, r.Schedule, r.Order, r.Workers = ranges.Naive, ranges.Lockstep, nil, 2
	for _, changes := range c.Ticks {
		for i := range changes {
			changes[i].Traits.Worker = 0
			if changes[i].ID == subject {
				changes[i].Traits.Worker = 1
			}
		}
	}
}
