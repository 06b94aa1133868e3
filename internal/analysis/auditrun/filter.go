package auditrun

import (
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// Filter selects findings. An empty id matches every entity.
type Filter struct {
	Observer, Subject string
	From, To          world.Tick // a finding matches if it is wrong on any of these ticks
}

func (q *Filter) matches(f *oracle.Finding) bool {
	return (q.Observer == "" || q.Observer == f.Observer) && (q.Subject == "" || q.Subject == f.Subject) && f.From <= q.To && f.To >= q.From
}

// applyFilter drops the findings that do not match, and counts and numbers the rest again. It
// runs last, because an incident's cause can be inferred only from all of its findings.
func (r *Result) applyFilter() {
	r.hadWrongRule = r.HasWrongRule()
	m := &r.Metrics
	m.Failing, m.Tolerated, m.LongestGhost = 0, 0, 0
	newIndex, kept := map[int]int{}, 0
	for i, f := range r.raw {
		if !r.Filter.matches(&f.Finding) {
			continue
		}
		r.raw[kept], r.Findings[kept], newIndex[i] = f, r.Findings[i], kept
		kept++
		if f.Tolerated {
			m.Tolerated++
		} else {
			m.Failing++
		}
		if f.Kind == oracle.Ghost {
			m.LongestGhost = max(m.LongestGhost, f.Ticks)
		}
	}
	r.raw, r.Findings, r.OK = r.raw[:kept], r.Findings[:kept], m.Failing == 0

	renumber := func(old []int) (indexes []int) {
		for _, i := range old {
			if index, ok := newIndex[i]; ok {
				indexes = append(indexes, index)
			}
		}
		return indexes
	}
	for i := range r.Incidents {
		in := &r.Incidents[i]
		in.Findings = renumber(in.Findings)
		in.Count = len(in.Findings)
	}
	for i := range r.Groups {
		r.Groups[i].Findings = renumber(r.Groups[i].Findings)
	}
	r.Incidents = slices.DeleteFunc(r.Incidents, func(in Incident) bool { return in.Count == 0 })
	r.Groups = slices.DeleteFunc(r.Groups, func(g Group) bool { return len(g.Findings) == 0 })
	slices.SortStableFunc(r.Incidents, func(x, y Incident) int { return y.Count - x.Count })
	slices.SortStableFunc(r.Groups, func(x, y Group) int { return len(y.Findings) - len(x.Findings) })
}
