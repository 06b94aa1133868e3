package poslog

import (
	"slices"
	"strings"
)

// framed reports whether positions are in a JSON list and events are outside it. Then
// each kind of row has its own column for a role, such as units[].id and id.
func (m *mapping) framed() bool {
	x, event := m[roleX], m[roleEvent]
	return x != nil && event != nil && x.list() != "" && x.list() != event.list()
}

// share gives an entity's roles to both kinds of row in a framed log: to the column of
// the same key or, for the id that every such row needs, of any usual name.
func (m *mapping) share(columns []*column) {
	if !m.framed() {
		return
	}
	for _, anchor := range []*column{m[roleX], m[roleEvent]} {
		row := beside(anchor, columns)
		for r, chosen := range m {
			r := role(r)
			if chosen == nil || !r.ofEntity() || slices.ContainsFunc(row, func(c *column) bool { return c.role == r }) {
				continue
			}
			if i := slices.IndexFunc(row, func(c *column) bool { return c.role == noRole && c.key() == chosen.key() }); i >= 0 {
				row[i].role = r
			} else if best := likeliest(row, r); r == roleID && len(best) == 1 {
				best[0].role = r
			}
		}
	}
}

// beside returns the columns that are in the same list as one, or like it in none.
func beside(one *column, columns []*column) (same []*column) {
	for _, c := range columns {
		if c.list() == one.list() {
			same = append(same, c)
		}
	}
	return same
}

// list returns the start of a path, up to its innermost list: "units[]." of units[].pos.x.
func (c *column) list() string {
	const mark = "[]."
	if i := strings.LastIndex(c.name, mark); i >= 0 {
		return c.name[:i+len(mark)]
	}
	return ""
}

// key returns the rest.
func (c *column) key() string { return c.name[len(c.list()):] }
