// Package auditrun audits a whole log. It groups the findings by likely cause, looks
// for settings that fit the log better, and extracts a finding as a small run.
package auditrun

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Findings past these limits are counted but not listed. A log whose events lag has
// a tolerated finding for every event.
const maxTolerated, maxFailing = 10_000, 200_000

// Result is the result of the audit command.
type Result struct {
	OK       bool               `json:"ok"`
	Rule     string             `json:"rule"`
	Ticks    int                `json:"ticks"`
	Entities int                `json:"entities"`
	Hash     string             `json:"hash"`
	Proves   []string           `json:"proves"`
	Metrics  Metrics            `json:"metrics"`
	Groups   []Group            `json:"groups"`
	Fit      *audit.Fit         `json:"fit"` // nil unless other settings remove 90% of the failures
	Findings []analysis.Finding `json:"findings"`

	Has           document.Contents `json:"-"`
	FirstUnjudged UnjudgedRow       `json:"-"` // valid if Metrics.UnjudgedRows is not 0

	doc *document.Document
	log document.EventLog
	raw []audit.Finding // in the same order as Findings
}

// UnjudgedRow is an Enter or Leave row that names an id with no position.
type UnjudgedRow struct {
	ID   string
	Line int
}

func (u UnjudgedRow) String() string {
	return fmt.Sprintf("%s, on line %d", textio.Quote(u.ID), u.Line)
}

// Metrics counts a log's events and findings, including findings that are not listed.
type Metrics struct {
	Rows          int `json:"rows"`
	Skipped       int `json:"skipped_rows"` // rows that could not be read
	Late          int `json:"late_rows"`    // rows of a stream that came after their tick had been run
	Enters        int `json:"enters"`
	Leaves        int `json:"leaves"`
	UnjudgedRows  int `json:"unjudged_rows"`  // Enters and Leaves of an id with no position, which can show only duplicates
	UnjudgedPairs int `json:"unjudged_pairs"` // pairs that were entered when one entity vanished
	Failing       int `json:"failing"`
	Tolerated     int `json:"tolerated"`
	LongestGhost  int `json:"longest_ghost"` // in ticks
}

// Group holds the listed findings that fail and have the same likely cause.
type Group struct {
	Likely   string `json:"likely"`
	Title    string `json:"title"`
	Advice   string `json:"advice"`
	Inferred bool   `json:"inferred"` // always true, because a log cannot prove a cause
	Findings []int  `json:"findings"` // indexes in Result.Findings
}

// Run judges the Enter and Leave rows of a log.
func Run(doc *document.Document, progress analysis.Progress) (*Result, error) {
	log, ok := doc.EventLog()
	if !ok {
		return nil, fmt.Errorf("%s is not a log; audit judges the Enter and Leave rows that a server wrote. Use the check command instead", doc.Name)
	}
	summary := log.Summary()
	if !summary.Has.AnyEvents() {
		return nil, fmt.Errorf("%s has no Enter or Leave rows, so it proves nothing; log them with an event, an observer and a subject, "+
			"or name those columns with --columns. To run only its positions, use the check command", doc.Name)
	}
	r := &Result{Rule: doc.Settings.Log.Rule.String(), Ticks: doc.Steps(), Groups: []Group{}, Findings: []analysis.Finding{}, doc: doc, log: log, Has: summary.Has}
	r.Proves, r.Metrics = audit.Proves(summary.Has, doc.Settings), Metrics{Rows: summary.Rows, Skipped: summary.Skipped, Late: summary.Late}

	var hash analysis.Hasher
	a := audit.New(doc.Settings)
	for step, f := range positionFrames(doc) {
		a.Step(f, log.Events(step), summary.Has)
		hash.AddFrame(f)
		hash.AddServerEvents(a.Events)
		for _, event := range a.Events {
			r.countEvent(event, a)
		}
		r.addFindings(a.Ended)
		progress(step+1, r.Ticks)
	}
	r.addFindings(a.Open)
	r.Metrics.UnjudgedPairs = a.UnjudgedPairs()
	r.Entities, r.Hash, r.OK = a.IDs(), hash.String(), r.Metrics.Failing == 0
	r.listFindings(a)
	if !r.OK {
		// Try a lag first, because a wider band between the radii would also hide a lag.
		r.Fit = r.firstVerifiedFit(progress, r.estimateLag(), a.EstimateFit())
	}
	return r, nil
}

// positionFrames yields the positions after each step. It skips the engine's later stages.
func positionFrames(doc *document.Document) iter.Seq2[int, *engine.Frame] {
	return func(yield func(int, *engine.Frame) bool) {
		e := engine.New(doc.Settings.Engine)
		for step := range doc.Steps() {
			f := e.StepPositions(doc.Tick(step), doc.Commands(step))
			f.Range = &ranges.Outcome{}
			if !yield(step, f) {
				return
			}
		}
	}
}

func (r *Result) countEvent(event document.ServerEvent, a *audit.Auditor) {
	m := &r.Metrics
	if event.Kind == document.Enter {
		m.Enters++
	} else {
		m.Leaves++
	}
	for _, id := range [...]string{event.Observer, event.Subject} {
		if !a.StateKnown(id) {
			if m.UnjudgedRows++; m.UnjudgedRows == 1 {
				r.FirstUnjudged = UnjudgedRow{id, event.Line}
			}
			return
		}
	}
}

// Inconclusive returns an error if the log passes only because none of its events
// could be checked against its positions.
func (r *Result) Inconclusive() error {
	switch m := r.Metrics; {
	case r.OK && m.Enters+m.Leaves == 0:
		return fmt.Errorf("%s has no Enter or Leave rows in the %s that were run, so it proves nothing", r.doc.Name, textfmt.Count(r.Ticks, "tick"))
	case !r.OK || !r.Has.Positions || m.UnjudgedRows < m.Enters+m.Leaves:
		return nil
	}
	return fmt.Errorf("%s: every Enter and Leave row names an id with no position (the first: %s), so it proves nothing; "+
		"write each id the same way in events and in positions, or name the right columns with --columns", r.doc.Name, r.FirstUnjudged)
}

func (r *Result) addFindings(findings []audit.Finding) {
	for _, f := range findings {
		count, limit := &r.Metrics.Failing, maxFailing
		if f.Tolerated {
			count, limit = &r.Metrics.Tolerated, maxTolerated
		}
		if *count++; *count <= limit {
			r.raw = append(r.raw, f)
		}
		if f.Kind == oracle.Ghost {
			r.Metrics.LongestGhost = max(r.Metrics.LongestGhost, f.Ticks)
		}
	}
}

// listFindings sorts the findings by tick, and groups those that fail. The largest group comes first.
func (r *Result) listFindings(a *audit.Auditor) {
	slices.SortFunc(r.raw, func(x, y audit.Finding) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.Observer, y.Observer), cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Serial, y.Serial))
	})
	for i := range r.raw {
		f := &r.raw[i]
		if f.Kind == oracle.Missed && f.Likely == audit.Unexplained && !r.Has.Players && !a.HasObserved(f.Observer) {
			f.Likely = audit.NeverObserves
		}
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
