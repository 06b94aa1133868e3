package auditrun

import (
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
)

// firstVerifiedFit returns the first candidate that removes 90% of the failures, or nil.
// A candidate is only an estimate, so the whole log is audited again under each.
func (r *Result) firstVerifiedFit(progress analysis.Progress, candidates ...*audit.Fit) *audit.Fit {
	for _, f := range candidates {
		if f != nil && r.failsAtMost(r.Metrics.Failing/10, f, progress) {
			return f
		}
	}
	return nil
}

func (r *Result) failsAtMost(limit int, f *audit.Fit, progress analysis.Progress) bool {
	s, err := f.Apply(r.doc.Settings)
	if err != nil {
		return false // the estimate is past a setting's limits
	}
	defer progress(r.Ticks, r.Ticks)
	a, failed := audit.New(s), 0
	for step, frame := range positionFrames(r.doc) {
		a.Step(frame, r.log.Events(step), r.Has)
		if failed += countFailing(a.Ended); failed > limit {
			return false
		}
		progress(step+1, r.Ticks)
	}
	return failed+countFailing(a.Open) <= limit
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
