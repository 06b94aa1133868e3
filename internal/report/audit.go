package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Past these, findings are only counted. A log whose events lag has a tolerated one for each.
const mostTolerated, mostFailing = 10_000, 200_000

// Audit is the result of the audit command. Its JSON keys are a contract.
type Audit struct {
	OK       bool         `json:"ok"`
	Rule     string       `json:"rule"`
	Ticks    int          `json:"ticks"`
	Entities int          `json:"entities"`
	Hash     string       `json:"hash"`
	Proves   []string     `json:"proves"`
	Metrics  AuditMetrics `json:"metrics"`
	Groups   []Group      `json:"groups"`
	Fit      *audit.Fit   `json:"fit"` // nil unless other settings cure nine failures in ten
	Findings []Finding    `json:"findings"`
	WasCut   bool         `json:"-"` // set it once a finding has been saved, so that String does not offer that

	doc *document.Document
	log document.EventLog
	has document.Contents
	raw []audit.Finding // as Findings

	firstUnjudged string // where that row is, and what it lacks
}

// AuditMetrics counts a log's events and findings, listed or not.
type AuditMetrics struct {
	Rows         int `json:"rows"`
	Skipped      int `json:"skipped_rows"` // that could not be read
	Late         int `json:"late_rows"`    // that a stream had gone past
	Enters       int `json:"enters"`
	Leaves       int `json:"leaves"`
	Unjudged     int `json:"unjudged_rows"`  // Enters and Leaves of an id with no position, which can show only duplicates
	Stranded     int `json:"unjudged_pairs"` // that were entered when one of them vanished
	Failing      int `json:"failing"`
	Tolerated    int `json:"tolerated"`
	LongestGhost int `json:"longest_ghost"` // in ticks
}

// Group is the listed findings that fail, and have one likely cause.
type Group struct {
	Likely   string `json:"likely"`
	Title    string `json:"title"`
	Advice   string `json:"advice"`
	Inferred bool   `json:"inferred"` // always: a log cannot prove a cause
	Findings []int  `json:"findings"` // their places in the list, from 0
}

// RunAudit judges the Enter and Leave rows of a log.
func RunAudit(doc *document.Document, progress Progress) (*Audit, error) {
	log, ok := doc.EventLog()
	if !ok {
		return nil, fmt.Errorf("%s is not a log; audit judges the Enter and Leave rows that a server wrote. Try check", doc.Name)
	}
	about := log.Summary()
	if !about.Has.AnyEvents() {
		return nil, fmt.Errorf("%s has no Enter or Leave rows, so it proves nothing; log them with an event, an observer and a subject, "+
			"or name those with --columns. Check replays its positions", doc.Name)
	}
	r := &Audit{Rule: doc.Settings.Log.Rule.String(), Ticks: doc.Steps(), Groups: []Group{}, Findings: []Finding{}, doc: doc, log: log, has: about.Has}
	r.Proves, r.Metrics = Proves(about.Has, doc.Settings.Log.Rule), AuditMetrics{Rows: about.Rows, Skipped: about.Skipped, Late: about.Late}

	var hash hasher
	a := audit.New(doc.Settings)
	for step, f := range moves(doc) {
		a.Step(f, log.Events(step), about.Has)
		hash.add(f)
		hash.reports(a.Heard)
		for _, heard := range a.Heard {
			r.count(heard, a)
		}
		r.keep(a.Ended)
		progress(step+1, r.Ticks)
	}
	r.keep(a.Open)
	r.Metrics.Stranded = a.Stranded()
	r.Entities, r.Hash, r.OK = a.IDs(), fmt.Sprintf("%016x", hash.sum), r.Metrics.Failing == 0
	if r.list(a); !r.OK {
		// A lag goes first, since radii that are further apart would hide it too.
		r.Fit = r.fit(progress, r.lag(), a.Fit())
	}
	return r, nil
}

// moves yields where each step leaves things, without the rest of the chain.
func moves(doc *document.Document) iter.Seq2[int, *engine.Frame] {
	return func(yield func(int, *engine.Frame) bool) {
		e := engine.New(doc.Settings.Engine)
		for step := range doc.Steps() {
			f := e.StepPositions(doc.Tick(step), doc.Commands(step))
			if f.Range = (&ranges.Outcome{}); !yield(step, f) {
				return
			}
		}
	}
}

// Proves lists what a log with such contents can show.
func Proves(has document.Contents, rule settings.Rule) []string {
	proves := []string{"duplicates"}
	if has.Positions {
		if proves = append(proves, "ghosts"); rule != settings.AtMost {
			proves = append(proves, "misses")
		}
		if has.Workers {
			proves = append(proves, "races")
		}
	}
	return proves
}

func (r *Audit) count(heard document.ServerEvent, a *audit.Auditor) {
	m := &r.Metrics
	if heard.Kind == document.Enter {
		m.Enters++
	} else {
		m.Leaves++
	}
	for _, id := range [...]string{heard.Observer, heard.Subject} {
		if !a.Accounts(id) {
			if m.Unjudged++; m.Unjudged == 1 {
				r.firstUnjudged = fmt.Sprintf("%s, on line %d", textio.Quote(id), heard.Line)
			}
			return
		}
	}
}

// Inconclusive returns an error if the log passes only because none of its events
// could be held against its positions.
func (r *Audit) Inconclusive() error {
	switch m := r.Metrics; {
	case r.OK && m.Enters+m.Leaves == 0:
		return fmt.Errorf("%s has no Enter or Leave rows in the %s that were run, so it proves nothing", r.doc.Name, textfmt.Count(r.Ticks, "tick"))
	case !r.OK || !r.has.Positions || m.Unjudged < m.Enters+m.Leaves:
		return nil
	}
	return fmt.Errorf("%s: every Enter and Leave row names an id with no position (the first: %s), so it proves nothing; "+
		"write ids alike in events and positions, or name the right columns with --columns", r.doc.Name, r.firstUnjudged)
}

func (r *Audit) keep(findings []audit.Finding) {
	for _, f := range findings {
		count, most := &r.Metrics.Failing, mostFailing
		if f.Tolerated {
			count, most = &r.Metrics.Tolerated, mostTolerated
		}
		if *count++; *count <= most {
			r.raw = append(r.raw, f)
		}
		if f.Kind == oracle.Ghost {
			r.Metrics.LongestGhost = max(r.Metrics.LongestGhost, f.Ticks)
		}
	}
}

func (r *Audit) list(a *audit.Auditor) {
	slices.SortFunc(r.raw, func(x, y audit.Finding) int {
		return cmp.Or(cmp.Compare(x.From, y.From), cmp.Compare(x.Observer, y.Observer), cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Serial, y.Serial))
	})
	for i := range r.raw {
		f := &r.raw[i]
		if f.Kind == oracle.Missed && f.Likely == audit.Unexplained && !r.has.Players && !a.Observes(f.Observer) {
			f.Likely = audit.NeverObserves
		}
		listed := newFinding(&f.Finding, ranges.Naive)
		listed.Likely, listed.Line = f.Likely.String(), f.Line
		if r.Findings = append(r.Findings, listed); f.Tolerated {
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
