package poslog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// column is a field of a table, or a path in JSON.
type column struct {
	name   string   // "" in a table with no header
	number int      // from 1
	sample []string // its values at the start of the file; in a table, one for each row
	role   role
}

func (c *column) String() string {
	if c.name == "" {
		return strconv.Itoa(c.number)
	}
	return c.name
}

func (c *column) holds(is func(string) bool) bool {
	return slices.ContainsFunc(c.sample, func(v string) bool { return v != "" && is(v) })
}

func (c *column) isEmpty() bool { return !c.holds(func(string) bool { return true }) }

// mapping is the column of each role, or nil.
type mapping [roles]*column

func (m *mapping) assign(r role, c *column) { m[r], c.role = c, r }

// String writes the mapping as --columns takes it.
func (m *mapping) String() string {
	var parts []string
	for r, c := range m {
		if c != nil {
			parts = append(parts, fmt.Sprint(role(r), "=", c))
		}
	}
	return strings.Join(parts, ",")
}

// choose gives the columns their roles: those wanted first, then by name. If more
// columns may show later, as in JSON, a role that is not for every row can wait for one.
func choose(columns []*column, wanted record, up settings.Axis, more bool) (*mapping, error) {
	m := &mapping{}
	for r, name := range wanted {
		if name == "" || name == noColumn {
			continue
		}
		c, err := find(columns, name)
		if err != nil && more && role(r) > roleZ {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("--columns %v=%s: %w", role(r), name, err)
		}
		if c.role != noRole {
			return nil, fmt.Errorf("--columns makes %v both %v and %v; a column has one role", c, c.role, role(r))
		}
		m.assign(role(r), c)
	}

	if columns[0].name == "" {
		if err := m.byContent(columns, up); err != nil {
			return nil, err
		}
	}
	// These two go first, since they tell whether the log is framed.
	order := []role{roleX, roleEvent}
	for r := roleTick; r < roles; r++ {
		order = append(order, r)
	}
	for _, r := range order {
		if wanted[r] != "" {
			continue
		}
		if err := m.byName(columns, r); err != nil {
			return nil, err
		}
	}
	m.share(columns)
	return m, m.complete(columns, up)
}

// admit gives a role to a column that first shows after the sample, as the event
// of the first Enter may. It takes the role from one whose name means it less surely.
func (m *mapping) admit(c *column, wanted record) {
	for r := roleID; r < roles && c.role == noRole; r++ {
		rank, fits := c.rank(r)
		switch held := m[r]; {
		case wanted[r] != "":
			if _, err := find([]*column{c}, wanted[r]); err == nil && held == nil {
				m.assign(r, c)
			}
		case fits && held == nil:
			m.assign(r, c)
		case fits && r == roleEvent:
			if heldRank, _ := held.rank(r); rank < heldRank {
				held.role = noRole
				m.assign(r, c)
			}
		}
	}
}

// unmet returns an error if a column that was wanted never showed.
func (m *mapping) unmet(columns []*column, wanted record) error {
	for r, name := range wanted {
		if _, err := find(columns, name); err != nil && m[r] == nil && name != "" && name != noColumn {
			return fmt.Errorf("--columns %v=%s: %w", role(r), name, err)
		}
	}
	return nil
}

func find(columns []*column, name string) (*column, error) {
	number, _ := strconv.Atoi(name)
	path := strings.NewReplacer("[]", "[]", "[", ".", "]", "").Replace(name) // pos[0] is pos.0
	for _, matches := range []func(*column) bool{
		func(c *column) bool { return c.name == name || c.name == path },
		func(c *column) bool { return strings.EqualFold(c.name, path) },
		func(c *column) bool { return c.number == number },
		func(c *column) bool { return c.name != "" && bareName(c.name) == bareName(name) },
	} {
		if i := slices.IndexFunc(columns, matches); i >= 0 {
			return columns[i], nil
		}
	}
	return nil, fmt.Errorf("there is no such column; %s", textio.Suggest(name, names(columns)))
}

func names(columns []*column) []string {
	all := make([]string, len(columns))
	for i, c := range columns {
		all[i] = c.String()
	}
	return all
}

// vacant reports whether a role still wants a column. Ticks and times are two
// answers to one question.
func (m *mapping) vacant(r role) bool {
	return m[r] == nil && (r != roleTick || m[roleTime] == nil) && (r != roleTime || m[roleTick] == nil)
}

func (m *mapping) byName(columns []*column, r role) error {
	if !m.vacant(r) {
		return nil
	}
	best := likeliest(columns, r)
	if len(best) == 2 && m.framed() && r.ofEntity() && len(beside(m[roleEvent], best)) == 1 {
		if listed := beside(m[roleX], best); listed != nil {
			best = listed // share gives the role to the other too
		}
	}
	if len(best) > 1 && r >= roleLayer {
		return nil // these only matter to the events command's own rows
	}
	if len(best) > 1 {
		choices := names(best)
		if choices[0] == choices[1] {
			for i, c := range best {
				choices[i] = strconv.Itoa(c.number)
			}
		}
		return fmt.Errorf("%v could be column %s; choose with --columns %v=%s", r, textio.Or(choices), r, choices[0])
	}
	if best != nil {
		m.assign(r, best[0])
	}
	return nil
}

// likeliest returns the free columns whose names most surely mean r.
func likeliest(columns []*column, r role) (best []*column) {
	bestRank := 0
	for _, c := range columns {
		switch rank, ok := c.rank(r); {
		case !ok || c.role != noRole:
		case best == nil || rank < bestRank:
			best, bestRank = []*column{c}, rank
		case rank == bestRank:
			best = append(best, c)
		}
	}
	return best
}

// rank is role.rank, weighed by what the column holds.
func (c *column) rank(r role) (int, bool) {
	const lastResort = 1000
	notFlag := func(v string) bool { _, ok := textio.Bool(v); return !ok }
	switch bare := bareName(c.name); {
	case r == roleID && bare == "player":
		// 0 and 1 may be the first of many ids; true and false never are.
		return lastResort, c.holds(func(v string) bool { return notFlag(v) || v[0] <= '9' })
	case r == rolePlayer && c.holds(notFlag) && !c.holds(func(v string) bool { return v[0] > '9' && !notFlag(v) }):
		return 0, false
	case r == roleEvent && slices.Contains(weakEventNames, bare):
		return lastResort, c.holds(func(v string) bool { _, ok := parseEvent(v); return ok })
	}
	rank, ok := r.rank(c.name)
	if c.isEmpty() {
		if r == roleTick {
			return 0, false // so that a time is used instead
		}
		rank += 2 * lastResort
	}
	return rank, ok
}

// complete checks that position rows, or else event rows, can be made.
func (m *mapping) complete(columns []*column, up settings.Axis) error {
	var missing []string
	for _, r := range []role{roleTick, roleID, roleX, north(up)} {
		if m.vacant(r) {
			missing = append(missing, r.String())
		}
	}
	switch {
	case missing == nil:
		return nil
	case m[roleX] == nil && !m.vacant(roleTick) && m[roleEvent] != nil && m[roleSubject] != nil && (m[roleObserver] != nil || m[roleID] != nil): // events alone
		return nil
	case len(missing) == 1 && missing[0] == "y" && m[roleZ] != nil:
		return fmt.Errorf("no column for y; if the ground is x and z, pass --set %s=y", settings.LogUp)
	}
	return fmt.Errorf("no column for %s among %s; name it with --columns %s=COLUMN",
		textio.Or(missing), textio.Quote(strings.Join(names(columns), ", ")), strings.Join(missing, "=COLUMN,"))
}

// north returns the role of the ground's second axis, and height of the third.
func north(up settings.Axis) role  { return [...]role{settings.UpZ: roleY, settings.UpY: roleZ}[up] }
func height(up settings.Axis) role { return roleY + roleZ - north(up) }
