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
	var out textfmt.Page
	m := r.Metrics
	out.Line("%s: %s, %s, %d Enter and %d Leave rows", r.Document.Name, textfmt.Count(r.Ticks, "tick"), textfmt.Count(r.Entities, "entity"), m.Enters, m.Leaves)
	r.writeLead(&out)
	out.Line("  proves   %s", r.describeProof())
	if s := r.Settings; r.Has.Positions {
		out.Line("  rule     %s; events may be up to %s late", audit.NewRule(s).Describe(), textfmt.Count(s.Log.Grace, "tick"))
	}
	if r.Filter != nil {
		out.Line("  only     %s", r.describeFilter())
	}
	for _, note := range r.Notes {
		out.Line("  note     %s", note.Summary)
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
	if r.listsIncidents() {
		for _, in := range r.Incidents {
			r.writeIncident(&out, in)
		}
	} else {
		out.Line("")
		out.Line("The findings are not listed, because they say more about the rule than about the server. --json lists them.")
	}
	summary := verdict(r.OK, m.Failing)
	if m.Tolerated > 0 {
		summary += fmt.Sprintf(", and %d that lasted no longer than %s", m.Tolerated, settings.LogGrace)
	}
	if !r.OK && r.Has.Positions && !r.ReproSaved && r.listsIncidents() {
		summary += "; -o OUT.yaml saves a finding as a scenario"
	}
	out.Line("")
	out.Line("%s", summary)
	return out.String()
}

// writeLead says which rule fits the log, if that is news.
func (r Audit) writeLead(out *textfmt.Page) {
	const ownRule = "state the rule with log.sees, or give the walls with --config SCENE.yaml"
	switch {
	case r.Learned != nil && r.RuleMisfits() && r.MostlyUnexplained():
		out.Line("  learned  no rule fits this log. The nearest is %s", r.Learned.Summary)
		out.Line("           To judge the server, %s", ownRule)
	case r.Learned != nil:
		out.Line("  learned  %s", r.Learned.Summary)
		if r.MostlyUnexplained() {
			out.Line("           This may be only the nearest rule. If the findings below are by design, %s", ownRule)
		}
	case r.Fit != nil && r.Fit.OnlyTiming():
		out.Line("  fit      the events come up to %s late; if that is by design, pass %s", textfmt.Count(*r.Fit.Grace, "tick"), r.Fit.Flags)
	case r.Fit != nil && r.Fit.Summary != "":
		out.Line("  fit      these settings do not fit the log. Its rule is %s", r.Fit.Summary)
		out.Line("           Pass --learn to judge by that rule; its events would fit %s", r.Fit.Flags)
	case r.Fit != nil:
		out.Line("  fit      these settings do not fit the log; its events would fit %s", r.Fit.Flags)
	case r.Nearest != nil:
		out.Line("  fit      these settings do not fit the log. The nearest rule is %s", r.Nearest.Summary)
		out.Line("           Pass --learn to judge by that rule, or %s", ownRule)
	case !r.listsIncidents():
		out.Line("  fit      these settings do not fit the log, and no better settings were found; %s", ownRule)
	}
}

// listsIncidents is false if the findings come from a wrong rule, so that their causes would be invented.
func (r Audit) listsIncidents() bool {
	return r.Filter != nil || !r.HasWrongRule() && (!r.RuleMisfits() || !r.MostlyUnexplained())
}

func (r Audit) writeIncident(out *textfmt.Page, in auditrun.Incident) {
	const examples = 3
	out.Line("")
	out.Line("%s, likely cause (inferred): %s", in.Summary, in.Title)
	out.Line("  %s", in.Advice)
	for _, i := range in.Findings[:min(len(in.Findings), examples)] {
		f := r.Findings[i]
		out.Line("  #%d %s: %s %s", i+1, timeRange(r.Document, f), f.Kind, f.Who)
		out.Line("     %s", f.Cause)
	}
	if more := len(in.Findings) - examples; more > 0 {
		out.Line("  … and %d more, which --json lists", more)
	}
}

func (r Audit) describeFilter() string {
	f, text := r.Filter, "the findings"
	if f.Observer != "" {
		text += " whose observer is " + f.Observer
	}
	if f.Subject != "" {
		text += textfmt.Either(f.Observer != "", " and", "") + " whose subject is " + f.Subject
	}
	return fmt.Sprintf("%s from %s to %s", text, r.Document.When(f.From), r.Document.When(f.To))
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
