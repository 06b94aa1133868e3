package auditrun

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/audit/incident"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Incident is one fault. Its findings are the symptoms.
type Incident struct {
	Likely  string     `json:"likely"`
	Entity  *string    `json:"entity"` // the id that the findings share, or nil
	From    world.Tick `json:"from"`
	To      world.Tick `json:"to"`
	Count   int        `json:"findings"`
	Summary string     `json:"summary"`

	Title, Advice string    `json:"-"` // of the likely cause
	Findings      []int     `json:"-"` // indexes in Result.Findings, in order of tick
	Area          geom.Rect `json:"-"` // holds both entities of each finding, as the finding began
}

// Note is something that the user should know, and that is not a failure.
type Note struct {
	Likely  string `json:"likely"` // self, heights, columns or centre-used
	Summary string `json:"summary"`
}

// MostlyUnexplained reports whether many findings fail, and most have no known cause.
func (r *Result) MostlyUnexplained() bool {
	unexplained := 0
	for _, in := range r.Incidents {
		if in.Likely == audit.Unexplained.String() || in.Likely == audit.Place.String() && 10*in.Count > r.Metrics.Events() {
			unexplained += in.Count
		}
	}
	return 50*unexplained > r.Metrics.Events() && 2*unexplained > min(r.Metrics.Failing, maxFailing) && unexplained >= 20
}

// OracleFindings returns the same findings as Findings, in the form that a timeline has.
func (r *Result) OracleFindings() []*oracle.Finding {
	findings := make([]*oracle.Finding, len(r.raw))
	for i := range r.raw {
		findings[i] = &r.raw[i].Finding
	}
	return findings
}

// listFindings sorts the findings by tick, and groups those that fail by incident and by cause.
func (r *Result) listFindings(a *audit.Auditor, input incident.Input) {
	slices.SortFunc(r.raw, func(x, y audit.Finding) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.Observer, y.Observer), cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Serial, y.Serial))
	})
	for i := range r.raw {
		if f := &r.raw[i]; f.Kind == oracle.Missed && f.Likely == audit.Unexplained && !r.Has.Players && !a.HasObserved(f.Observer) {
			f.Likely = audit.NeverObserves
		}
	}
	input.Findings, input.WrongRule = r.raw, r.HasWrongRule()
	for _, in := range incident.Group(input) {
		r.addIncident(in)
	}
	for i := range r.raw {
		f := &r.raw[i]
		listed := analysis.NewFinding(&f.Finding, ranges.Naive)
		listed.Likely, listed.Line = f.Likely.String(), f.Line
		r.Findings = append(r.Findings, listed)
		if f.Tolerated {
			continue
		}
		g := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Likely == listed.Likely })
		if g < 0 {
			g, r.Groups = len(r.Groups), append(r.Groups, Group{listed.Likely, f.Likely.Title(), f.Likely.Advice(), true, nil})
		}
		r.Groups[g].Findings = append(r.Groups[g].Findings, i)
	}
	slices.SortStableFunc(r.Groups, func(x, y Group) int { return len(y.Findings) - len(x.Findings) })
}

// addIncident lists an incident, and gives its cause to its findings.
func (r *Result) addIncident(in incident.Incident) {
	listed := Incident{
		Likely: in.Likely.String(), From: in.From, To: in.To, Count: len(in.Findings), Summary: in.Summary,
		Title: in.Likely.Title(), Advice: in.Likely.Advice(), Findings: in.Findings, Area: in.Area,
	}
	if in.Entity != "" {
		listed.Entity = &in.Entity
	}
	for _, i := range in.Findings {
		r.raw[i].Likely = in.Likely
	}
	r.Incidents = append(r.Incidents, listed)
}

// replay yields the log's steps again, for the tests that need an entity's past.
func (r *Result) replay(ctx context.Context) iter.Seq[incident.Step] {
	return func(yield func(incident.Step) bool) {
		rule := audit.NewLogRule(r.Settings, r.log)
		for step, f := range analysis.PositionFrames(r.doc) {
			rule.Step(f, step)
			events := func() []document.ServerEvent { return r.log.Events(step) }
			if ctx.Err() != nil || !yield(incident.Step{Index: step, Frame: f, Rule: rule, Events: events}) {
				return
			}
		}
	}
}

// heightRange holds the greatest difference in height between two entities on one tick.
type heightRange struct{ spreadCm int32 }

func (h *heightRange) add(f *engine.Frame) {
	low, high := int32(geom.LimitCm), int32(-geom.LimitCm)
	for i := range f.World.Bodies {
		if b := &f.World.Bodies[i]; b.Alive {
			low, high = min(low, b.Pos.Z), max(high, b.Pos.Z)
		}
	}
	h.spreadCm = max(h.spreadCm, high-low)
}

func (r *Result) addNotes(self audit.SelfEvents, heights heightRange) {
	if self.Enters > 0 {
		r.Notes = append(r.Notes, Note{audit.Self.String(), fmt.Sprintf("%s of an entity for itself, %s %s; this is not a failure",
			textfmt.Count(self.Enters, "Enter"), textfmt.Either(r.doc.Clock == nil, "on", "from"), r.doc.Period(self.From, self.To))})
	}
	traits := audit.NewRule(r.Settings).Traits()
	if !r.OK {
		r.noteColumns(traits.Roles)
	}
	const wideCm = 2000
	if heights.spreadCm > min(wideCm, r.Settings.Engine.Interest.EnterCm/2) && !traits.UsesHeight {
		r.Notes = append(r.Notes, Note{"heights", fmt.Sprintf(
			"heights differ by up to %s, and the rule ignores height; if the server does not, set aoi.vertical or aoi.shape=sphere", textfmt.Metres(heights.spreadCm))})
	}
}

// noteCentres passes on the learner's suspicion that the server measures to centres, unless an
// incident already has that cause. Small radii cause only short misses, which are tolerated.
func (r *Result) noteCentres(evidence string) {
	cause := audit.CentreUsed.String()
	if evidence != "" && !slices.ContainsFunc(r.Incidents, func(in Incident) bool { return in.Likely == cause }) {
		r.Notes = append(r.Notes, Note{cause, "suspected bug: the server may measure to each subject's centre, because " + evidence})
	}
}

// noteColumns names the columns that have one of these roles. A column gets its role from its
// name, so it may mean something else to the server.
func (r *Result) noteColumns(roles []string) {
	preview := r.log.Summary().Preview
	if preview == nil {
		return
	}
	var names, switches []string
	for _, c := range preview.Columns {
		if slices.Contains(roles, c.Role) {
			names, switches = append(names, textio.Quote(c.Name)), append(switches, c.Role+"="+document.NoColumn)
		}
	}
	if len(names) > 0 {
		r.Notes = append(r.Notes, Note{"columns", fmt.Sprintf("the rule follows the %s %s; if the server does not, pass --columns %s",
			textfmt.Either(len(names) == 1, "column", "columns"), strings.Join(names, ", "), strings.Join(switches, ","))})
	}
}
