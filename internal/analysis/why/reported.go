package why

import (
	"cmp"
	"context"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
)

// Reported is what a log's own server believes about a pair. Its JSON keys are a contract.
type Reported struct {
	Entered    bool              `json:"entered"`
	Unknown    bool              `json:"unknown,omitempty"` // the pair has had no event, and may have entered before the log began
	Finding    *analysis.Finding `json:"finding"`           // the pair's finding on that tick, or nil
	Lines      []document.RawRow `json:"lines"`             // the pair's last rows; a recording has none
	Rule       string            `json:"rule"`
	RuleSource RuleSource        `json:"rule_source"`

	Status   audit.Status       `json:"-"`
	Incident *auditrun.Incident `json:"-"` // that the Finding belongs to, or nil
}

// RuleSource says where the rule that judges a server comes from.
type RuleSource string

// The sources.
const (
	GivenRule   RuleSource = "given"
	DefaultRule RuleSource = "default"
	LearnedRule RuleSource = "learned" // no rule was given, and the default does not fit the log
)

// AskServer audits a log that has events, and describes a pair at the end of a tick.
func AskServer(ctx context.Context, doc *document.Document, options auditrun.Options, tick world.Tick, observer, subject string) (*Reported, error) {
	step, err := doc.StepOf(tick)
	if err != nil {
		return nil, err
	}
	// With a Filter, the finding is listed even if the log has too many findings to list them all.
	options.Filter = &auditrun.Filter{Observer: observer, Subject: subject, From: doc.Tick(step), To: doc.Tick(step)}
	result, err := options.RunOrLearn(ctx, doc)
	if err != nil {
		return nil, err
	}
	r := &Reported{Rule: audit.NewRule(result.Settings).Describe(), RuleSource: DefaultRule, Lines: []document.RawRow{}}
	if result.Learned != nil {
		r.RuleSource = LearnedRule
	} else if auditrun.HasRule(doc.Settings) {
		r.RuleSource = GivenRule
	}
	if len(result.Incidents) > 0 {
		r.Incident = &result.Incidents[0]
		r.Finding = &result.Findings[r.Incident.Findings[0]]
	} else if len(result.Findings) > 0 {
		r.Finding = &result.Findings[0]
	}

	h := history.New(result.Document(), result.Settings.Engine, 0).WithAuditOnly(true)
	h.Seek(step)
	r.Status = h.Auditor().Status(observer, subject)
	r.Entered, r.Unknown = r.Status.Entered, r.Status.Unknown
	if log, ok := doc.Source.(document.RawLog); ok {
		r.readLines(doc, log, document.RowQuery{Observer: observer, Subject: subject, Last: step})
	}
	return r, doc.Err()
}

// readLines reads the pair's last events, its last positions, and the rows on which its finding began.
func (r *Reported) readLines(doc *document.Document, log document.RawLog, pair document.RowQuery) {
	const eventRows, positionRows = 6, 2
	read := func(last, limit int, skipMoves bool) {
		pair.Last, pair.Limit, pair.SkipMoves = last, limit, skipMoves
		r.Lines = append(r.Lines, log.Rows(pair)...)
	}
	read(pair.Last, eventRows, true)
	read(pair.Last, positionRows, false)
	if r.Finding != nil {
		read(doc.StepAt(r.Finding.From), 2*positionRows, false)
	}
	slices.SortFunc(r.Lines, func(a, b document.RawRow) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	r.Lines = slices.Compact(r.Lines)
}
