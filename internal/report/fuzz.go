package report

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/fuzz"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

// Fuzz is the report of the fuzz command.
type Fuzz struct {
	*fuzz.Result
	Smallest  *Smallest `json:"smallest"` // nil if no run failed
	RuleGiven bool      `json:"-"`        // the user has given the rule, so the text does not suggest that it may be wrong
	SavedAs   string    `json:"-"`        // the file that has the smallest scenario, or ""
}

// NewFuzz returns the report on a Result.
func NewFuzz(result *fuzz.Result) Fuzz {
	f := Fuzz{Result: result}
	if r := result.Repro; r != nil {
		f.Smallest = &Smallest{result.Entities, len(r.Ticks), len(slices.Concat(r.Ticks[1:]...)), string(replays.WriteScenario(*r))}
	}
	return f
}

func (f Fuzz) String() string {
	var out textfmt.Page
	out.Line("fuzz: %s, seed %d", textfmt.Count(f.Runs, "run"), f.Seed)
	if f.Learned != nil {
		out.Line("  learned  %s", f.Learned.Summary)
	}
	out.Line("  rule     %s; events may be up to %s late", f.Rule, textfmt.Count(f.Settings.Log.Grace, "tick"))
	out.Line("")
	if f.OK {
		out.Line("ok in the runs that were tried; raise --runs or change --seed to try more")
		return out.String()
	}

	out.Line("Run %d failed, and was shrunk to %s and %s:", f.Runs, textfmt.Count(f.Smallest.Entities, "entity"), textfmt.Count(f.Smallest.Ticks, "tick"))
	f.writeMoves(&out)
	out.Line("")
	f.writeFindings(&out)
	out.Line("")
	if !f.Repeatable {
		out.Line("These moves did not fail when they were played again, so the program may depend on timing or on chance.")
	}
	if f.Failure == nil && !f.RuleGiven {
		out.Line("If the rule above is not the server's rule, give the rule with --set or --config, or pass --learn.")
	}
	out.Line("FAILED; %s", textfmt.Either(f.SavedAs == "", "-o OUT.yaml saves these moves as a scenario", "to repeat it, run audit "+f.SavedAs+" with the same --server"))
	return out.String()
}

func (f Fuzz) writeMoves(out *textfmt.Page) {
	const maxLines = 24
	var lines []string
	for tick, changes := range f.Repro.Ticks {
		for _, c := range changes {
			lines = append(lines, fmt.Sprintf("  tick %d: %s", tick, describeChange(c)))
		}
	}
	for _, line := range lines[:min(len(lines), maxLines)] {
		out.Line("%s", line)
	}
	if more := len(lines) - maxLines; more > 0 {
		out.Line("  … and %d more", more)
	}
}

func describeChange(c engine.Change) string {
	coordinates := []string{geom.FormatMetres(c.At.X), geom.FormatMetres(c.At.Y)}
	if c.At.Z != 0 {
		coordinates = append(coordinates, geom.FormatMetres(c.At.Z))
	}
	at := "(" + strings.Join(coordinates, ", ") + ")"
	switch c.Verb {
	case engine.VerbSpawn:
		return c.ID + " spawns at " + at + textfmt.Either(c.Traits.Player, ", as a player", "")
	case engine.VerbDespawn:
		return c.ID + " despawns"
	case engine.VerbTeleport:
		return c.ID + " teleports to " + at
	default:
		return c.ID + " moves to " + at
	}
}

func (f Fuzz) writeFindings(out *textfmt.Page) {
	const examples = 3
	if failure := f.Failure; failure != nil {
		out.Line("  tick %d: %s: the server %s", failure.Tick, failure.Kind, failure.Cause)
		for _, line := range failure.Stderr {
			out.Line("     %s", strings.ReplaceAll(line, "\t", "    "))
		}
		return
	}
	for _, finding := range f.Findings[:min(len(f.Findings), examples)] {
		out.Line("  %s: %s %s", tickRange(finding), finding.Kind, finding.Who)
		out.Line("     %s", finding.Cause)
	}
	if more := len(f.Findings) - examples; more > 0 {
		out.Line("  … and %d more, which --json lists", more)
	}
}
