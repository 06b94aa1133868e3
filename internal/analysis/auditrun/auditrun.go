// Package auditrun audits a whole log. It can learn the server's rule first. It groups
// the findings into incidents, looks for settings that fit the log better, and extracts
// a finding as a small run.
package auditrun

import (
	"cmp"
	"context"
	"fmt"

	"aoiviz/engine/oracle"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/audit/incident"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Findings past these limits are counted but not listed.
const maxTolerated, maxFailing = audit.MaxTolerated, 200_000

// Result is the result of the audit command.
type Result struct {
	OK        bool               `json:"ok"`
	Rule      string             `json:"rule"`
	Ticks     int                `json:"ticks"`
	Entities  int                `json:"entities"`
	Hash      string             `json:"hash"`
	Proves    []string           `json:"proves"`
	Metrics   Metrics            `json:"metrics"`
	Learned   *Learned           `json:"learned,omitempty"` // nil unless Options.Learn was set
	Incidents []Incident         `json:"incidents"`         // the largest first
	Notes     []Note             `json:"notes"`
	Groups    []Group            `json:"groups"`
	Fit       *audit.Fit         `json:"fit"` // nil unless other settings remove 90% of the failures
	Findings  []analysis.Finding `json:"findings"`

	Settings settings.Settings `json:"-"` // that the log was judged by
	// Nearest is a rule that explains the log far better than Settings, but not well enough to be a Fit.
	Nearest       *Learned          `json:"-"`
	Has           document.Contents `json:"-"`
	Filter        *Filter           `json:"-"` // or nil
	FirstUnjudged UnjudgedRow       `json:"-"` // valid if Metrics.UnjudgedRows is not 0

	doc *document.Document // it has Settings
	log document.EventLog
	raw []audit.Finding // in the same order as Findings

	hadWrongRule bool // the result of HasWrongRule before the Filter changed the counts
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

// Events returns the number of Enter and Leave rows.
func (m Metrics) Events() int { return m.Enters + m.Leaves }

// Group holds the listed findings that fail and have the same likely cause.
type Group struct {
	Likely   string `json:"likely"`
	Title    string `json:"title"`
	Advice   string `json:"advice"`
	Inferred bool   `json:"inferred"` // always true, because a log cannot prove a cause
	Findings []int  `json:"findings"` // indexes in Result.Findings
}

// Options says how to audit a log. The zero Options judges it by its Document's settings.
type Options struct {
	// Learn makes the audit work out the rule from the log first. See [Learn].
	Learn bool
	// Learned, if not nil, is a rule that [Learn] has given, and that the Document's settings already
	// hold. The result is then the same as with Learn.
	Learned *Learned
	// Fixed lists the settings that learning must not change.
	Fixed []settings.Key
	// Filter, if not nil, selects the findings that the Result has and is judged by.
	Filter *Filter
	// Progress may be nil. It starts again from 0 for each pass over the log.
	Progress analysis.Progress
}

// Run judges the Enter and Leave rows of a log by its Document's settings.
func Run(doc *document.Document, progress analysis.Progress) (*Result, error) {
	return Options{Progress: progress}.Run(context.Background(), doc)
}

// Run judges the Enter and Leave rows of a log. If ctx ends first, it returns the error of ctx.
func (o Options) Run(ctx context.Context, doc *document.Document) (*Result, error) {
	log, err := eventLogOf(doc)
	if err != nil {
		return nil, err
	}
	if o.Progress == nil {
		o.Progress = func(_, _ int) {}
	}
	var learned *Learned
	if o.Learned != nil {
		learned = new(*o.Learned) // its Summary will change
	} else if o.Learn {
		if learned, err = Learn(ctx, doc, o.Fixed); err != nil {
			return nil, err
		}
		copied := *doc
		copied.Settings, doc = learned.Settings, &copied
	}

	summary := log.Summary()
	r := &Result{
		Rule: doc.Settings.Log.EffectiveRule().String(), Ticks: doc.Steps(), Proves: audit.Proves(summary.Has, doc.Settings),
		Metrics: Metrics{Rows: summary.Rows, Skipped: summary.Skipped, Late: summary.Late},
		Learned: learned, Incidents: []Incident{}, Notes: []Note{}, Groups: []Group{}, Findings: []analysis.Finding{},
		Settings: doc.Settings, Has: summary.Has, Filter: o.Filter, doc: doc, log: log,
	}
	var baseline incident.Baseline
	a := audit.New(doc.Settings).WithClockOf(doc)
	if err := r.judge(ctx, a, &baseline, o.Progress); err != nil {
		return nil, err
	}
	input := incident.Input{Log: doc, Baseline: &baseline, Has: r.Has, Grace: doc.Settings.Log.Grace, Replay: r.replay(ctx)}
	if learned != nil {
		learned.setShare(r.Metrics.Failing, r.Metrics.Events())
	} else if !r.OK && r.Has.Positions {
		input.LateTicks, input.Lateness = r.suggestFit(ctx, a, o.Progress)
	}
	r.listFindings(a, input)
	if learned != nil {
		r.noteCentres(learned.rule.CentreEvidence)
	}
	if r.Filter != nil {
		r.applyFilter()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

// Document returns the log, with the settings that it was judged by.
func (r *Result) Document() *document.Document { return r.doc }

func eventLogOf(doc *document.Document) (document.EventLog, error) {
	log, ok := doc.EventLog()
	if !ok {
		return nil, fmt.Errorf("%s is not a log; audit judges the Enter and Leave rows that a server wrote. Use the check command instead", doc.Name)
	}
	if !log.Summary().Has.AnyEvents() {
		return nil, fmt.Errorf("%s has no Enter or Leave rows, so it proves nothing; log them with an event, an observer and a subject, "+
			"or name those columns with --columns. To run only its positions, use the check command", doc.Name)
	}
	return log, nil
}

// judge runs an Auditor over the whole log.
func (r *Result) judge(ctx context.Context, a *audit.Auditor, baseline *incident.Baseline, progress analysis.Progress) error {
	var hash analysis.Hasher
	var heights heightRange
	for step, f := range analysis.PositionFrames(r.doc) {
		a.StepLog(f, r.log, step)
		if a.Err() != nil || ctx.Err() != nil {
			break
		}
		hash.AddFrame(f)
		hash.AddServerEvents(a.Events)
		baseline.Add(a)
		heights.add(f)
		for _, event := range a.Events {
			r.countEvent(event, a)
		}
		r.addFindings(a.Ended)
		progress(step+1, r.Ticks)
	}
	// A misspelt column is the likeliest reason for an expression to fail.
	if err := cmp.Or(ctx.Err(), a.CheckColumns(), a.Err()); err != nil {
		return err
	}
	r.addFindings(a.Open)
	r.Metrics.UnjudgedPairs = a.UnjudgedPairs()
	r.Entities, r.Hash, r.OK = a.IDs(), hash.String(), r.Metrics.Failing == 0
	r.addNotes(a.SelfEvents(), heights)
	return nil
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
		if *count++; *count <= limit || r.Filter != nil && r.Filter.matches(&f.Finding) && len(r.raw) < 2*maxFailing {
			r.raw = append(r.raw, f)
		}
		if f.Kind == oracle.Ghost {
			r.Metrics.LongestGhost = max(r.Metrics.LongestGhost, f.Ticks)
		}
	}
}
