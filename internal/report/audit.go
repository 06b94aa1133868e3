package report

import (
	"fmt"
	"slices"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// Audit is the report of the audit command.
type Audit struct {
	*auditrun.Result
	Document   *document.Document `json:"-"`
	ReproSaved bool               `json:"-"` // a finding was saved as a scenario, so the text does not suggest -o
}

func (r Audit) String() string {
	const examples = 3
	var out textfmt.Page
	m := r.Metrics
	out.Line("%s: %s, %s, %d Enter and %d Leave rows", r.Document.Name, textfmt.Count(r.Ticks, "tick"), textfmt.Count(r.Entities, "entity"), m.Enters, m.Leaves)
	out.Line("  proves   %s", r.describeProof())
	if r.Has.Positions {
		s := r.Document.Settings
		out.Line("  rule     %s; events may be up to %s late", audit.NewRule(s).Describe(), textfmt.Count(s.Log.Grace, "tick"))
	}
	if r.Has.Positions && m.UnjudgedRows > 0 {
		out.Line("  unjudged %s, for an id with no position on that tick (the first: %s)", textfmt.Count(m.UnjudgedRows, "event row"), r.FirstUnjudged)
	}
	if m.Late > 0 {
		out.Line("  dropped  %s that came too late for a stream; audit the file instead, or raise %s", textfmt.Count(m.Late, "row"), settings.LogLag)
	}
	if m.UnjudgedPairs > 0 {
		out.Line("  unjudged %s, because an entity's rows stopped with no despawn; if the entity was only idle, pass --set %s=never",
			textfmt.Count(m.UnjudgedPairs, "entered pair"), settings.LogVanish)
	}
	switch {
	case r.Fit == nil:
	case r.Fit.Grace != nil:
		out.Line("  fit      the events come %s late; if that is by design, pass %s", textfmt.Count(*r.Fit.Grace, "tick"), r.Fit.Flags)
	default:
		out.Line("  fit      these settings do not fit the log; its events would fit %s", r.Fit.Flags)
	}
	for _, g := range r.Groups {
		out.Line("")
		out.Line("%s, likely cause (inferred): %s", textfmt.Count(len(g.Findings), "finding"), g.Title)
		out.Line("  %s", g.Advice)
		for _, i := range g.Findings[:min(len(g.Findings), examples)] {
			f := r.Findings[i]
			out.Line("  #%d %s: %s %s", i+1, tickRange(f), f.Kind, f.Who)
			out.Line("     %s", f.Cause)
		}
		if more := len(g.Findings) - examples; more > 0 {
			out.Line("  … and %d more, which --json lists", more)
		}
	}
	summary := verdict(r.OK, m.Failing)
	if m.Tolerated > 0 {
		summary += fmt.Sprintf(", and %d that lasted no longer than %s", m.Tolerated, settings.LogGrace)
	}
	if !r.OK && r.Has.Positions && !r.ReproSaved {
		summary += "; -o OUT.yaml saves a finding as a scenario"
	}
	out.Line("")
	out.Line("%s", summary)
	return out.String()
}

func (r Audit) describeProof() string {
	found := textfmt.Either(slices.Contains(r.Proves, "misses"), "duplicates, ghosts and misses", "duplicates and ghosts")
	switch {
	case !r.Has.Positions:
		return "duplicates only, because the log has no positions; add positions to find ghosts and misses"
	case !r.Has.Workers:
		return found + ", because the log has positions; add a worker column to find races"
	}
	return found + ", because the log has positions; and races, because it has workers"
}
