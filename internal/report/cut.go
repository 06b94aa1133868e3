package report

import (
	"errors"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// ErrNothingToCut is what Cut returns if no finding fails.
var ErrNothingToCut = errors.New("there is no finding to cut out")

// Cut returns a finding's two entities, for the few ticks round it, as a scenario.
// Number counts from 1; 0 is the first of the largest group.
func (r *Audit) Cut(number int) ([]byte, error) {
	const before, after, longest = 3, 12, 400 // ticks; after outlasts B's usual scan
	switch {
	case number == 0 && len(r.Groups) == 0:
		return nil, ErrNothingToCut
	case !r.has.Positions:
		return nil, fmt.Errorf("%w: a scenario needs positions", ErrNothingToCut)
	case number == 0:
		number = r.Groups[0].Findings[0] + 1
	case number < 0 || number > len(r.raw):
		return nil, fmt.Errorf("--finding: there is no #%d; they run from 1 to %d", number, len(r.raw))
	}
	f, doc := &r.raw[number-1], r.doc
	began := doc.StepAt(f.From)
	first, last := max(doc.StepAt(f.Origin)-before, began-longest, 0), min(began+after, doc.Steps()-1)
	involved := func(id string) bool { return id == f.Observer || id == f.Subject }

	run := Whole(doc)
	run.Step = func(step int) (world.Tick, []engine.Command) {
		return doc.Tick(step), slices.DeleteFunc(doc.Commands(step), func(c engine.Command) bool { return !involved(c.Entity()) })
	}
	c := explore.Transcribe(run, first, last, involved)
	if len(c.IDs()) < 2 {
		return nil, fmt.Errorf("%w: the log has no positions for both of #%d", ErrNothingToCut, number)
	}
	// Side by side on two workers is how a race comes about.
	c.Config.Ranges.Strategy, c.Config.Ranges.Schedule, c.Config.Ranges.Order, c.Config.Ranges.Workers = ranges.Naive, ranges.Lockstep, nil, 2
	for _, changes := range c.Ticks {
		for i := range changes {
			if changes[i].Traits.Worker = 0; changes[i].ID == f.Subject {
				changes[i].Traits.Worker = 1
			}
		}
	}

	var expectations []document.Expectation
	if f.Kind.Lasting() && doc.Settings.Log.Rule != settings.ByCells && f.Pair.Observer != world.Nobody {
		expectations = append(expectations, document.Expectation{Tick: world.Tick(began - first), Observer: f.Observer, Subject: f.Subject, Sees: f.Kind == oracle.Missed})
	}
	return replays.WriteScenario(document.Repro{Config: c.Config, Ticks: c.Ticks, Expectations: expectations, Title: fmt.Sprintf("%v: %s", f.Kind, f.Who()), About: fmt.Sprintf(
		"Ticks %d to %d of %s. On what is tick %d here, the server had a %v: %s. Press 1 to 5 to try the same moves under each strategy.",
		doc.Tick(first), doc.Tick(last), doc.Title, began-first, f.Kind, f.Cause)}), nil
}
