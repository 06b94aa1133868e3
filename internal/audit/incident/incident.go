// Package incident groups the findings of an audit by the fault that caused them.
//
// The findings of one incident share an entity, a sign, a part of the map or a period.
// Whatever they share counts only if it is far commoner among them than among all the
// log's events. Findings that share nothing are reported as unknown.
package incident

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// Incident is one fault.
type Incident struct {
	Likely   audit.Cause
	Entity   string     // the id that the findings share, or ""
	From, To world.Tick // the first tick of the first finding, and the last tick of the last
	Area     geom.Rect  // holds both entities of each finding, as the finding began
	Findings []int      // indexes in Input.Findings, in ascending order
	Summary  string
}

// Input is what [Group] works from.
type Input struct {
	Log      *document.Document // the summaries name ticks by its clock
	Findings []audit.Finding    // sorted by From; tolerated findings are ignored
	Baseline *Baseline
	Has      document.Contents
	Grace    int // the log.grace that the findings were judged with
	// WrongRule is set if the findings come from a rule that is not the server's. No cause is then inferred.
	WrongRule bool

	// LateTicks is set if the server's events are known to be up to this many ticks
	// late. Lateness then says how they are late, as in "events come 4 ticks late".
	LateTicks int
	Lateness  string

	// Replay yields the steps of the log from the start.
	Replay iter.Seq[Step]
}

// Step is one step of a log, with a Rule that is ready to judge its pairs.
type Step struct {
	Index  int
	Frame  *engine.Frame
	Rule   audit.Rule
	Events func() []document.ServerEvent
}

const (
	maxInferred = 20 // incidents; the findings that remain are one unknown incident
	minShared   = 3  // fewer findings can share an entity or a place by chance
	maxCulprits = 3  // a cause that more entities show is a fault of the whole server
)

// grouper holds the state of one call of Group.
type grouper struct {
	Input
	rest      []int // the failing findings that are in no incident yet
	incidents []Incident
}

// Group returns the incidents that explain all the failing findings, the largest first.
func Group(in Input) []Incident {
	g := grouper{Input: in}
	for i := range in.Findings {
		if !in.Findings[i].Tolerated {
			g.rest = append(g.rest, i)
		}
	}
	if in.WrongRule {
		g.add(Incident{Findings: g.rest, Summary: "the rule does not fit the log"})
	}
	g.add(Incident{Likely: audit.Late, Summary: in.Lateness, Findings: g.filter(g.rest, func(f *audit.Finding) bool {
		return f.Kind.Lasting() && f.Ticks <= in.LateTicks
	})})
	g.groupEvident()

	var suspects []int // the incidents that have an entity and no cause yet
	for range maxInferred {
		best := g.bestExplanation()
		if len(best.Findings) == 0 {
			break
		}
		if best.Likely == audit.Unexplained && best.Entity != "" {
			suspects = append(suspects, len(g.incidents))
		}
		g.add(g.withDisplaced(best))
	}
	g.findStalePositions(suspects)
	g.add(Incident{Findings: g.rest, Summary: g.describeUnknown()})

	for i := range g.incidents {
		in := &g.incidents[i]
		in.Summary += ": " + textfmt.Count(len(in.Findings), "finding")
	}
	slices.SortStableFunc(g.incidents, func(a, b Incident) int { return len(b.Findings) - len(a.Findings) })
	return g.incidents
}

func (g *grouper) filter(findings []int, keep func(*audit.Finding) bool) (kept []int) {
	for _, i := range findings {
		if keep(&g.Findings[i]) {
			kept = append(kept, i)
		}
	}
	return kept
}

// measure sets the period and the area of an incident that has findings.
func (g *grouper) measure(in *Incident) {
	first := &g.Findings[in.Findings[0]]
	in.From, in.To, in.Area = first.From, first.To, geom.Around(first.Onset.ObserverPos, 0)
	for _, i := range in.Findings {
		f := &g.Findings[i]
		in.To, in.Area = max(in.To, f.To), in.Area.Union(geom.Around(f.Onset.ObserverPos, 0)).Union(geom.Around(f.Onset.SubjectPos, 0))
	}
}

// add completes an incident that has findings, and removes those findings from g.rest.
func (g *grouper) add(in Incident) {
	if len(in.Findings) == 0 {
		return
	}
	g.measure(&in)
	g.rest = slices.DeleteFunc(slices.Clone(g.rest), func(i int) bool {
		_, taken := slices.BinarySearch(in.Findings, i)
		return taken
	})
	g.incidents = append(g.incidents, in)
}

func subjectOf(f *audit.Finding) string  { return f.Subject }
func observerOf(f *audit.Finding) string { return f.Observer }

// evidentCauses are the causes that a single finding shows by itself.
var evidentCauses = []struct {
	cause     audit.Cause
	culprit   func(*audit.Finding) string // or nil
	one, many string                      // formats, for an id and [document.Document.At], and for a count
}{
	{audit.DespawnWithoutLeave, subjectOf, "%s despawned %s with no Leave", "%s despawned with no Leave"},
	{audit.IDReused, subjectOf, "%s came back as another entity and kept its old pairs, which went wrong %s", "%s came back and kept their old pairs"},
	{audit.NeverObserves, observerOf, "%s first has subjects in range %s, but has no events", "%s have subjects in range, but have no events"},
	{audit.Rounding, nil, "", "cells are rounded towards zero, which misplaces negative coordinates"},
}

func (g *grouper) groupEvident() {
	for _, c := range evidentCauses {
		findings := g.filter(g.rest, func(f *audit.Finding) bool { return f.Likely == c.cause })
		if c.culprit == nil {
			g.add(Incident{Likely: c.cause, Findings: findings, Summary: c.many})
			continue
		}
		culprits := g.distinct(findings, c.culprit)
		if len(culprits) > maxCulprits {
			g.add(Incident{Likely: c.cause, Findings: findings, Summary: fmt.Sprintf(c.many, textfmt.Count(len(culprits), "entity"))})
			continue
		}
		for _, id := range culprits {
			own := g.filter(findings, func(f *audit.Finding) bool { return c.culprit(f) == id })
			g.add(Incident{Likely: c.cause, Entity: id, Findings: own, Summary: fmt.Sprintf(c.one, id, g.Log.At(g.Findings[own[0]].From))})
		}
	}
}

// distinct returns the ids that some findings give, sorted.
func (g *grouper) distinct(findings []int, id func(*audit.Finding) string) []string {
	ids := map[string]bool{}
	for _, i := range findings {
		ids[id(&g.Findings[i])] = true
	}
	return slices.Sorted(maps.Keys(ids))
}

// bestExplanation returns the incident that covers the most of the remaining findings.
// One entity is the most useful answer, so it wins if it covers nearly as many.
func (g *grouper) bestExplanation() Incident {
	if len(g.rest) == 0 {
		return Incident{}
	}
	size := func(a, b Incident) int { return cmp.Compare(len(a.Findings), len(b.Findings)) }
	entity, sign := g.byEntity(), slices.MaxFunc(g.bySigns(), size)
	best := sign
	// Chance can put the findings of a few entities in one place or period.
	if 5*len(entity.Findings) < 2*len(g.rest) {
		if shared := slices.MaxFunc([]Incident{g.byPlace(), g.byPeriod()}, size); 5*len(shared.Findings) > 6*len(sign.Findings) {
			best = shared
		}
	}
	if len(entity.Findings) > 0 && 10*len(entity.Findings) >= 9*len(best.Findings) {
		return entity
	}
	return best
}

// commonestEntity returns the id that is in the most findings, and those findings.
func (g *grouper) commonestEntity(findings []int) (id string, own []int) {
	counts := map[string]int{}
	for _, i := range findings {
		for _, name := range [...]string{g.Findings[i].Subject, g.Findings[i].Observer} {
			if counts[name]++; counts[name] > counts[id] {
				id = name
			}
		}
	}
	return id, g.filter(findings, func(f *audit.Finding) bool { return involves(f, id) })
}

func involves(f *audit.Finding, id string) bool { return f.Observer == id || f.Subject == id }

// partners returns the ids that are paired with an id in some findings.
func (g *grouper) partners(id string, findings []int) []string {
	return g.distinct(findings, func(f *audit.Finding) string { return textfmt.Either(f.Observer == id, f.Subject, f.Observer) })
}

func (g *grouper) byEntity() Incident {
	id, findings := g.commonestEntity(g.rest)
	share := g.Baseline.share(func(e *event) bool { return e.observer == id || e.subject == id })
	if len(g.partners(id, findings)) < 2 || 5*len(findings) < len(g.rest) || !farCommoner(len(findings), len(g.rest), share) {
		return Incident{}
	}
	for _, s := range signCauses {
		if tick, ok := g.beganWith(&s, id, findings); ok {
			return Incident{Likely: s.cause, Entity: id, Findings: findings, Summary: fmt.Sprintf(s.one, id, g.Log.At(tick))}
		}
	}
	from := g.Findings[findings[0]].From
	if len(findings) < minShared {
		return Incident{}
	}
	return Incident{Entity: id, Findings: findings, Summary: fmt.Sprintf("the pairs of %s went wrong from %s (%s)", id, g.Log.When(from), g.describeKinds(findings))}
}

// withDisplaced adds to one entity's incident the findings that it causes through a cap. If the server
// is wrong about one subject of a full observer, another subject wrongly gains or loses a place.
func (g *grouper) withDisplaced(in Incident) Incident {
	if in.Entity == "" {
		return in
	}
	g.measure(&in)
	partners := g.partners(in.Entity, in.Findings)
	displaced := g.filter(g.rest, func(f *audit.Finding) bool {
		_, isPartner := slices.BinarySearch(partners, f.Observer)
		return f.Capped && f.Kind.Lasting() && f.From <= in.To && f.To >= in.From && (isPartner || competes(in.Area, &f.Onset))
	})
	in.Findings = slices.Compact(slices.Sorted(slices.Values(append(displaced, in.Findings...))))
	return in
}

// competes reports whether part of an area is at least as near to a pair's observer as its subject is.
func competes(area geom.Rect, pair *audit.Onset) bool {
	o := pair.ObserverPos
	nearest := geom.Point{X: min(max(o.X, area.Min.X), area.Max.X), Y: min(max(o.Y, area.Min.Y), area.Max.Y)}
	distanceCm := func(to geom.Point) float64 { return to.Vec().Sub(o.Vec()).Flat().Len() }
	return distanceCm(nearest) <= distanceCm(pair.SubjectPos)
}

func (g *grouper) describeKinds(findings []int) (text string) {
	var counts [oracle.Missed + 1]int
	for _, i := range findings {
		counts[g.Findings[i].Kind]++
	}
	for kind, n := range counts {
		if n > 0 {
			text += fmt.Sprintf("%s%d %v", textfmt.Either(text == "", "", ", "), n, oracle.Kind(kind))
		}
	}
	return text
}

func (g *grouper) describeUnknown() string {
	if len(g.rest) == 0 {
		return ""
	}
	first := &g.Findings[g.rest[0]]
	if len(g.rest) == 1 {
		return fmt.Sprintf("%s has a finding (%v) %s, with no known cause", first.Who(), first.Kind, g.Log.At(first.From))
	}
	return fmt.Sprintf("no common cause was found (%s, from %s)", g.describeKinds(g.rest), g.Log.When(first.From))
}
