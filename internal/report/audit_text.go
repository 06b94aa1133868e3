package report

import (
	"fmt"

	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// String writes the result for people.
func (r *Audit) String() string {
	const examples = 3
	var out textfmt.Page
	m := r.Metrics
	out.Line("%s: %s, %s, %d Enter and %d Leave rows", r.doc.Name, textfmt.Count(r.Ticks, "tick"), textfmt.Count(r.Entities, "entity"), m.Enters, m.Leaves)
	out.Line("  proves   %s", r.scope())
	if r.has.Positions {
		out.Line("  rule     %s", describeRule(r.doc.Settings))
	}
	if r.has.Positions && m.Unjudged > 0 {
		out.Line("  unjudged %s, for an id with no position on that tick (the first: %s)", textfmt.Count(m.Unjudged, "event row"), r.firstUnjudged)
	}
	if m.Late > 0 {
		out.Line("  dropped  %s that came too late for a stream; name the file, or raise %s", textfmt.Count(m.Late, "row"), settings.LogLag)
	}
	if m.Stranded > 0 {
		out.Line("  unjudged %s, once an entity's rows stopped with no despawn; if it was only idle, pass --set %s=never",
			textfmt.Count(m.Stranded, "entered pair"), settings.LogVanish)
	}
	switch {
	case r.Fit == nil:
	case r.Fit.Grace != nil:
		out.Line("  fit      its events come %s late; if that is by design, pass %s", textfmt.Count(*r.Fit.Grace, "tick"), r.Fit.Flags)
	default:
		out.Line("  fit      these settings do not fit the log; its events would fit %s", r.Fit.Flags)
	}
	for _, g := range r.Groups {
		out.Line("")
		out.Line("%s, likely cause (inferred): %s", textfmt.Count(len(g.Findings), "finding"), g.Title)
		out.Line("  %s", g.Advice)
		for _, i := range g.Findings[:min(len(g.Findings), examples)] {
			f := r.Findings[i]
			out.Line("  #%d %s: %s %s", i+1, f.span(), f.Kind, f.who)
			out.Line("     %s", f.Cause)
		}
		if more := len(g.Findings) - examples; more > 0 {
			out.Line("  … and %d more, which --json lists", more)
		}
	}
	verdict := textfmt.Either(r.OK, "ok", "FAILED") + ": " + textfmt.Count(m.Failing, "finding")
	if m.Tolerated > 0 {
		verdict += fmt.Sprintf(", and %d that lasted no longer than %s", m.Tolerated, settings.LogGrace)
	}
	if !r.OK && r.has.Positions && !r.WasCut {
		verdict += "; -o OUT.yaml cuts one out as a scenario"
	}
	out.Line("")
	out.Line("%s", verdict)
	return out.String()
}

func (r *Audit) scope() string {
	found := textfmt.Either(r.doc.Settings.Log.Rule == settings.AtMost, "duplicates and ghosts", "duplicates, ghosts and misses")
	switch {
	case !r.has.Positions:
		return "duplicates only, since it has events alone; positions would show ghosts and misses"
	case !r.has.Workers:
		return found + ", since it has positions; a worker column would show the race"
	}
	return found + ", since it has positions, and the race, since it has workers"
}

func describeRule(s settings.Settings) string {
	get := func(key settings.Key) string { setting, _ := settings.Lookup(key); return setting.Get(s) }
	grace := "; up to " + textfmt.Count(s.Log.Grace, "tick") + " late is tolerated"
	switch s.Log.Rule {
	case settings.ByCells:
		return fmt.Sprintf("cells: in within %d cells of %s m, out beyond", s.Engine.Rule().Cells(0), get(settings.Cell)) + grace
	case settings.AtMost:
		return fmt.Sprintf("at-most: out past %s m", get(settings.Leave)) + grace
	default:
		return fmt.Sprintf("radius: in by %s m, out past %s m, either between", get(settings.Enter), get(settings.Leave)) + grace
	}
}
