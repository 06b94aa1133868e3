package report

import (
	"strings"

	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

// Explore is the report of the explore command.
type Explore struct {
	*explore.Summary
	Smallest *Smallest `json:"smallest"` // nil unless a failure was shrunk
	name     string
}

// Smallest is the smallest failing run that was found, with its text as a scenario.
type Smallest struct {
	Entities int    `json:"entities"`
	Ticks    int    `json:"ticks"`
	Commands int    `json:"commands"` // not counting the first tick's spawns
	Scenario string `json:"scenario"`
}

// NewExplore returns the report on an exploration of the file with this name.
func NewExplore(name string, summary *explore.Summary) Explore {
	x := Explore{Summary: summary, name: name}
	if s := summary.Shrunk; s != nil {
		x.Smallest = &Smallest{s.Entities, len(s.Repro.Ticks), s.Commands, string(replays.WriteScenario(s.Repro))}
	}
	return x
}

// Coverage says how many schedules were tried, and whether that was all of them.
func (x Explore) Coverage() string {
	return textfmt.Count(x.Schedules, "schedule") + textfmt.Either(x.Exhaustive, " (exhaustive)", " (sampled)")
}

func (x Explore) String() string {
	var out textfmt.Page
	out.Line("%s: strategy %s, tried %s", x.name, x.Strategy, x.Coverage())
	if len(x.Kinds) > 0 {
		out.Line("  range findings: %s", strings.Join(x.Kinds, ", "))
	}
	if x.Tolerated {
		out.Line("  some schedules have findings that the strategy tolerates; run compare to count them")
	}
	if f := x.First; f != nil {
		out.Line("  first finding, on tick %d: %s %s %s → %s", f.From, f.Layer, f.Kind, f.Observer, f.Subject)
		out.Line("    %s", f.Cause)
	}
	if s := x.Smallest; s != nil {
		out.Line("  shrunk to %s, %s and %s", textfmt.Count(s.Entities, "entity"), textfmt.Count(s.Ticks, "tick"), textfmt.Count(s.Commands, "command"))
	}
	writeFailedExpectations(&out, x.name, x.Failed)
	out.Line("")
	switch {
	case !x.OK:
		out.Line("FAILED under some schedule")
	case x.Exhaustive:
		out.Line("ok under every schedule")
	default:
		out.Line("ok under the schedules that were tried; raise --schedules to try more")
	}
	return out.String()
}
