package auditrun

import (
	"context"
	"fmt"
	"slices"

	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// RuleMisfits reports whether so much of the log fails that the rule is more likely wrong than the server.
func (r *Result) RuleMisfits() bool {
	const minFailing = 100
	return r.Metrics.Failing >= minFailing && 3*r.Metrics.Failing >= r.Metrics.Events()
}

// HasWrongRule reports whether another rule explains the log so much better that the findings
// say nothing about the server.
func (r *Result) HasWrongRule() bool {
	return r.hadWrongRule || r.Nearest != nil || r.Fit != nil && !r.Fit.OnlyTiming() && (r.Fit.Summary != "" || r.RuleMisfits())
}

// suggestFit looks for settings that remove 90% of the failures, and sets Fit or Nearest.
// If a longer grace is all that the log needs, it returns that grace and the reason.
func (r *Result) suggestFit(ctx context.Context, a *audit.Auditor, progress analysis.Progress) (lateTicks int, lateness string) {
	s, failing := r.Settings, r.Metrics.Failing
	var learned *Learned
	if 10*failing >= r.Metrics.Events() {
		var fixed []settings.Key
		if s.Log.Rule == settings.AtMost {
			fixed = []settings.Key{settings.LogRule}
		}
		learned, _ = Learn(ctx, r.doc, fixed) // a log that is too short to learn from gets the estimates below
	}
	if learned != nil {
		if fit := audit.NewFit(s, learned.rule.Assignments); fit != nil {
			remaining := r.countFailures(ctx, fit, failing/2, progress)
			learned.setShare(remaining, r.Metrics.Events())
			if remaining <= failing/10 {
				r.Fit, fit.Summary, lateness = fit, learned.Summary, learned.rule.Lateness
			} else if remaining <= failing/2 && r.RuleMisfits() {
				r.Nearest = learned
			}
		}
	}
	// Try a lag first, because a wider band between the radii would also hide a lag.
	for _, fit := range slices.DeleteFunc([]*audit.Fit{r.estimateLag(), a.EstimateFit()}, func(f *audit.Fit) bool { return f == nil }) {
		if r.Fit == nil && r.countFailures(ctx, fit, failing/10, progress) <= failing/10 {
			r.Fit, r.Nearest = fit, nil
		}
	}
	if r.Fit == nil || !r.Fit.OnlyTiming() {
		return 0, ""
	}
	if lateness == "" {
		lateness = fmt.Sprintf("events come %s late", textfmt.Count(*r.Fit.Grace, "tick"))
	}
	return *r.Fit.Grace, lateness
}

// countFailures audits the whole log again under a Fit, which is only an estimate. It stops
// as soon as the count is past limit.
func (r *Result) countFailures(ctx context.Context, f *audit.Fit, limit int, progress analysis.Progress) (failed int) {
	s, err := f.Apply(r.Settings)
	if err != nil {
		return limit + 1 // the estimate is past a setting's limits
	}
	defer progress(r.Ticks, r.Ticks)
	a := audit.New(s)
	for step, frame := range analysis.PositionFrames(r.doc) {
		a.StepLog(frame, r.log, step)
		if failed += countFailing(a.Ended); failed > limit || ctx.Err() != nil {
			return limit + 1
		}
		progress(step+1, r.Ticks)
	}
	return failed + countFailing(a.Open)
}

func countFailing(findings []audit.Finding) (n int) {
	for i := range findings {
		if !findings[i].Tolerated {
			n++
		}
	}
	return n
}

// estimateLag returns the log.grace that suits a server whose events are all equally
// late, or nil. The signs are that at least half of the failures end after the same
// number of ticks, and that there is a failure for at least a quarter of the events.
// A small number of equal failures is a bug, which a longer grace would only hide.
func (r *Result) estimateLag() *audit.Fit {
	const minFailures = 10
	counts, commonest := map[int]int{}, 0
	for i := range r.raw {
		if f := &r.raw[i]; f.Kind.Lasting() && f.Healed && !f.Tolerated {
			if counts[f.Ticks]++; counts[f.Ticks] > counts[commonest] {
				commonest = f.Ticks
			}
		}
	}
	m := r.Metrics
	if counts[commonest] < max(minFailures, min(m.Failing, maxFailing)/2) || 4*m.Failing < m.Enters+m.Leaves-m.UnjudgedRows {
		return nil
	}
	return audit.GraceFit(commonest)
}
