package poslog

import (
	"slices"
	"strings"
)

// isFramed reports whether positions are inside a JSON list, and events are outside that
// list. Then position rows and event rows each have their own column for a role, such as
// units[].id and id.
func (m mapping) isFramed() bool {
	x, event := m.positionColumn(), m[roleEvent]
	return x != nil && event != nil && x.List() != "" && x.List() != event.List()
}

// shareEntityRoles gives the entity roles to both kinds of row in a framed log. A role
// goes to the column with the same key. Every row needs an id, so the id can also go to a
// column with any known name.
func (m mapping) shareEntityRoles(columns []*column) {
	if !m.isFramed() {
		return
	}
	for _, anchor := range []*column{m.positionColumn(), m[roleEvent]} {
		siblings := inSameList(anchor, columns)
		for _, r := range allRoles {
			chosen := m[r]
			if chosen == nil || !r.isEntity() || slices.ContainsFunc(siblings, func(c *column) bool { return roleOf(c) == r }) {
				continue
			}
			if i := slices.IndexFunc(siblings, func(c *column) bool { return roleOf(c) == noRole && c.Key() == chosen.Key() }); i >= 0 {
				bind(siblings[i], r)
			} else if best := bestCandidates(siblings, r); r == roleID && len(best) == 1 {
				bind(best[0], r)
			}
		}
	}
}

// inSameList returns the columns that are in the same list as other. If other is in no
// list, it returns the columns that are in no list.
func inSameList(other *column, columns []*column) (same []*column) {
	for _, c := range columns {
		if c.List() == other.List() {
			same = append(same, c)
		}
	}
	return same
}

// isRowList reports whether the items of a JSON list are rows. They are if the list has
// the id, x or subject column, or the event column of a framed log.
func (m mapping) isRowList(path string) bool {
	inList := func(r role) bool { return m[r] != nil && strings.HasPrefix(m[r].Name, path) }
	return inList(roleID) || inList(roleX) || inList(rolePosition) || inList(roleSubject) || inList(roleSees) || inList(roleEvent) && m.isFramed()
}
