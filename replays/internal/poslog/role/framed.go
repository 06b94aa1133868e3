package role

import (
	"slices"
	"strings"
)

// isFramed reports whether positions are inside a JSON list, and events are outside that
// list. Then position rows and event rows each have their own column for a role, such as
// units[].id and id.
func (m Mapping) isFramed() bool {
	x, event := m.PositionColumn(), m[Event]
	return x != nil && event != nil && x.List() != "" && x.List() != event.List()
}

// ShareEntityRoles gives the entity roles to both kinds of row in a framed log. A role
// goes to the column with the same key. Every row needs an id, so the id can also go to a
// column with any known name.
func (m Mapping) ShareEntityRoles(columns []*column) {
	if !m.isFramed() {
		return
	}
	for _, anchor := range []*column{m.PositionColumn(), m[Event]} {
		siblings := inSameList(anchor, columns)
		for _, r := range All {
			chosen := m[r]
			if chosen == nil || !r.IsEntity() || slices.ContainsFunc(siblings, func(c *column) bool { return Of(c) == r }) {
				continue
			}
			if i := slices.IndexFunc(siblings, func(c *column) bool { return Of(c) == None && c.Key() == chosen.Key() }); i >= 0 {
				Bind(siblings[i], r)
			} else if best := BestCandidates(siblings, r); r == ID && len(best) == 1 {
				Bind(best[0], r)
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

// IsRowList reports whether the items of a JSON list are rows. They are if the list has
// the id, x or subject column, or the event column of a framed log.
func (m Mapping) IsRowList(path string) bool {
	inList := func(r Role) bool { return m[r] != nil && strings.HasPrefix(m[r].Name, path) }
	return inList(ID) || inList(X) || inList(Position) || inList(Subject) || inList(Sees) || inList(Event) && m.isFramed()
}
