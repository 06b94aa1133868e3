package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

// Exploration is the result of the explore command. Its JSON keys are a contract.
type Exploration struct {
	OK         bool          `json:"ok"`
	Strategy   string        `json:"strategy"`
	Schedules  int           `json:"schedules"`
	Exhaustive bool          `json:"exhaustive"`
	Kinds      []string      `json:"kinds"`
	Tolerated  bool          `json:"tolerated"` // some schedule had a finding that the strategy allows for
	First      *Finding      `json:"first"`
	Failed     []Expectation `json:"failed_expectations"` // under some schedule
	Smallest   *Smallest     `json:"smallest"`

	name string
}

// Smallest is a failure, shrunk.
type Smallest struct {
	Entities int    `json:"entities"`
	Ticks    int    `json:"ticks"`
	Commands int    `json:"commands"` // apart from the first tick's spawns
	Scenario string `json:"scenario"`
}

// Whole returns the whole of doc as something to explore.
func Whole(doc *document.Document) explore.Run {
	return explore.Run{Config: doc.Settings.Engine, Steps: doc.Steps(), Step: func(step int) (world.Tick, []engine.Command) {
		return doc.Tick(step), doc.Commands(step)
	}}
}

// Edited returns a History's run, with its edits, as something to explore.
func Edited(h *history.History) explore.Run {
	return explore.Run{Config: h.Config(), Steps: h.Steps(), Step: h.Commands()}
}

// Explore searches the schedules of a run of doc, and shrinks the first failure.
// If that cannot be done, it returns the rest of the result with the error.
func Explore(ctx context.Context, doc *document.Document, run explore.Run, options explore.Options) (*Exploration, error) {
	strategy := run.Config.Ranges.Strategy
	x := &Exploration{name: doc.Name, Strategy: strategy.String(), Kinds: []string{}, Failed: []Expectation{}}
	ctx, halt := context.WithCancel(ctx)
	defer halt()
	run.Check = func(e *engine.Engine) {
		if err := e.Frame().Err; err != nil {
			doc.Halt(err)
			halt()
		}
		_, failed := expect(doc, e)
		for _, f := range failed {
			if !slices.ContainsFunc(x.Failed, func(g Expectation) bool { return g.Line == f.Line && g.Subject == f.Subject }) {
				x.Failed = append(x.Failed, f)
			}
		}
	}
	result := explore.Search(ctx, run, options)
	x.Schedules, x.Exhaustive, x.OK = result.Schedules, result.Exhaustive, result.Failure == nil && len(x.Failed) == 0
	x.Tolerated = result.Tolerated
	for _, kind := range result.Kinds {
		x.Kinds = append(x.Kinds, kind.String())
	}
	if result.Failure == nil {
		return x, ctx.Err()
	}

	x.First = new(newFinding(&result.Failure.Finding, strategy))
	if result.Failure.Finding.Layer == world.LayerSolver {
		return x, errors.New("the first finding is the solver's, and no race, so there is nothing to shrink")
	}
	c, err := explore.Shrink(ctx, run, result.Failure)
	if err != nil {
		return x, fmt.Errorf("cannot shrink: %w", err)
	}
	f := c.Finding
	text := replays.WriteScenario(document.Repro{Config: c.Config, Ticks: c.Ticks, Title: fmt.Sprintf("Smallest %v under %s", f.Kind, strategy.Title()), About: fmt.Sprintf(
		"Tick %d ends with a %v %v for %s and %s: %s. Step through it with < and >.", f.From, f.Layer, f.Kind, f.Observer, f.Subject, f.Cause)})
	x.Smallest = &Smallest{len(c.IDs()), len(c.Ticks), len(slices.Concat(c.Ticks[1:]...)), string(text)}
	return x, nil
}

// Coverage says how many schedules were tried, and whether that was all.
func (x *Exploration) Coverage() string {
	if x.Exhaustive {
		return textfmt.Count(x.Schedules, "schedule") + ", which is all that can differ"
	}
	return textfmt.Count(x.Schedules, "schedule") + ", a sample of far more"
}

// String writes the result for people.
func (x *Exploration) String() string {
	var out textfmt.Page
	out.Line("%s: strategy %s, tried %s", x.name, x.Strategy, x.Coverage())
	if len(x.Kinds) > 0 {
		out.Line("  range findings: %s", strings.Join(x.Kinds, ", "))
	}
	if x.Tolerated {
		out.Line("  some have findings that the strategy tolerates; compare counts those")
	}
	if f := x.First; f != nil {
		out.Line("  the first, on tick %d: %s %s %s → %s", f.From, f.Layer, f.Kind, f.Observer, f.Subject)
		out.Line("    %s", f.Cause)
	}
	if s := x.Smallest; s != nil {
		out.Line("  shrunk to %s, %s and %s", textfmt.Count(s.Entities, "entity"), textfmt.Count(s.Ticks, "tick"), textfmt.Count(s.Commands, "command"))
	}
	for _, failed := range x.Failed {
		out.Line("%s", failed.describe(x.name))
	}
	switch out.Line(""); {
	case !x.OK:
		out.Line("FAILED under some schedule")
	case x.Exhaustive:
		out.Line("ok under every schedule")
	default:
		out.Line("ok under those tried; --schedules tries more")
	}
	return out.String()
}
