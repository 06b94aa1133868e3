package report

import "aoiviz/internal/audit"

// fit returns the first of some candidates that cures nine failures in ten, or nil.
// Each is only an estimate until the log has been judged under it.
func (r *Audit) fit(progress Progress, candidates ...*audit.Fit) *audit.Fit {
	for _, f := range candidates {
		if f != nil && r.failsAtMost(r.Metrics.Failing/10, f, progress) {
			return f
		}
	}
	return nil
}

func (r *Audit) failsAtMost(most int, f *audit.Fit, progress Progress) bool {
	s, err := f.Over(r.doc.Settings)
	if err != nil {
		return false // the estimate is past a setting's limits
	}
	defer progress(r.Ticks, r.Ticks)
	a, failed := audit.New(s), 0
	for step, frame := range moves(r.doc) {
		a.Step(frame, r.log.Events(step), r.has)
		if failed += failing(a.Ended); failed > most {
			return false
		}
		progress(step+1, r.Ticks)
	}
	return failed+failing(a.Open) <= most
}

func failing(findings []audit.Finding) (n int) {
	for i := range findings {
		if !findings[i].Tolerated {
			n++
		}
	}
	return n
}

// lag returns the grace that would allow for a server whose events all come equally
// late, or nil. Then most failures heal after the same time, and many rows have one:
// a few that are alike are a bug, which more grace would only hide.
func (r *Audit) lag() *audit.Fit {
	const fewest = 10
	counts, usual := map[int]int{}, 0
	for i := range r.raw {
		if f := &r.raw[i]; f.Kind.Lasting() && f.Healed && !f.Tolerated {
			if counts[f.Ticks]++; counts[f.Ticks] > counts[usual] {
				usual = f.Ticks
			}
		}
	}
	m := r.Metrics
	if counts[usual] < max(fewest, min(m.Failing, mostFailing)/2) || 4*m.Failing < m.Enters+m.Leaves-m.Unjudged {
		return nil
	}
	return audit.Late(usual)
}
