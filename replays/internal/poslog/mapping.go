package poslog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/rowformat"
)

// mapping has, by role, the column with that role, or nil.
type mapping []*column

func (m mapping) assign(r role, c *column) {
	m[r] = c
	bind(c, r)
}

// String returns the mapping in the syntax of --columns.
func (m mapping) String() string {
	var parts []string
	for _, r := range allRoles {
		if c := m[r]; c != nil {
			parts = append(parts, fmt.Sprint(r, "=", c))
		}
	}
	return strings.Join(parts, ",")
}

type mappingOptions struct {
	up       settings.Axis
	events   *eventTable
	isMerged bool // see logState
}

// mapColumns gives roles to a file's columns: first those that the user requested, and
// then the rest by name. In a sparse file, a requested column may be missing from the
// sample, unless its role is the time, the id or a coordinate.
func mapColumns(file *rowformat.File, requested requestedColumns, o mappingOptions) (mapping, error) {
	m, columns := make(mapping, len(roleNames)), file.Columns()
	for _, r := range allRoles {
		if !requested.names(r) {
			continue
		}
		name := requested[r]
		c, err := findColumn(columns, name)
		if err != nil && file.Sparse && r > rolePosition {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("--columns %v=%s: %w", r, name, err)
		}
		if roleOf(c) != noRole {
			return nil, fmt.Errorf("--columns makes column %v both %v and %v, but a column has one role", c, roleOf(c), r)
		}
		m.assign(r, c)
	}

	if columns[0].Name == "" {
		if err := m.mapByContent(columns, o); err != nil {
			return nil, err
		}
	}
	// X and event are mapped first, because mapByName needs to know whether the log is framed.
	for _, r := range append([]role{roleX, roleEvent}, allRoles...) {
		if requested[r] != "" {
			continue
		}
		if r == rolePosition && m[roleX] != nil && !file.Sparse {
			continue
		}
		if err := m.mapByName(columns, r); err != nil {
			return nil, err
		}
		if r == roleEvent {
			m.mapOwnEvents(columns, o.events)
		}
	}
	m.shareEntityRoles(columns)
	return m, m.checkComplete(columns, o)
}

// mapOwnEvents finds the event column by the server's own words, if no name has shown it.
func (m mapping) mapOwnEvents(columns []*column, events *eventTable) {
	if m[roleEvent] != nil || len(events.own) == 0 {
		return
	}
	for _, fits := range []func(*column) bool{
		func(c *column) bool { return c.Any(func(v string) bool { return events.isOwn(v) && !number.Valid(v) }) },
		func(c *column) bool { return slices.Contains(genericEventNames, normalizeName(c.Name)) },
	} {
		if i := slices.IndexFunc(columns, func(c *column) bool { return roleOf(c) == noRole && fits(c) }); i >= 0 {
			m.assign(roleEvent, columns[i])
			return
		}
	}
}

// mapLateColumn gives a role to a column that first appears after the sample, as the event
// key of the first Enter may. The new column can take the event role from a column whose
// name is a worse match.
func (m mapping) mapLateColumn(c *column, requested requestedColumns) {
	for _, r := range allRoles {
		if r == roleTick || r == roleTime || roleOf(c) != noRole {
			continue
		}
		rank, fits := rankColumn(c, r)
		switch current := m[r]; {
		case requested[r] != "":
			if _, err := findColumn([]*column{c}, requested[r]); err == nil && current == nil {
				m.assign(r, c)
			}
		case fits && current == nil:
			m.assign(r, c)
		case fits && r == roleEvent:
			if currentRank, _ := rankColumn(current, r); rank < currentRank {
				bind(current, noRole)
				m.assign(r, c)
			}
		}
	}
}

// checkRequested returns an error if a requested column never appeared.
func (m mapping) checkRequested(columns []*column, requested requestedColumns) error {
	for _, r := range allRoles {
		if m[r] != nil || !requested.names(r) {
			continue
		}
		if _, err := findColumn(columns, requested[r]); err != nil {
			return fmt.Errorf("--columns %v=%s: %w", r, requested[r], err)
		}
	}
	return nil
}

// findColumn finds a column by its name, path or number. It tries exact matches before loose ones.
func findColumn(columns []*column, name string) (*column, error) {
	position, _ := strconv.Atoi(name)
	path := strings.NewReplacer("[]", "[]", "[", ".", "]", "").Replace(name) // pos[0] is pos.0
	for _, matches := range []func(*column) bool{
		func(c *column) bool { return c.Name == name || c.Name == path },
		func(c *column) bool { return strings.EqualFold(c.Name, path) },
		func(c *column) bool { return c.Number == position },
		func(c *column) bool { return c.Name != "" && normalizeName(c.Name) == normalizeName(name) },
	} {
		if i := slices.IndexFunc(columns, matches); i >= 0 {
			return columns[i], nil
		}
	}
	return nil, fmt.Errorf("there is no such column; %s", textio.Suggest(name, columnNames(columns)))
}

func columnNames(columns []*column) []string {
	all := make([]string, len(columns))
	for i, c := range columns {
		all[i] = c.String()
	}
	return all
}

// needsColumn reports whether a role has no column yet. A log needs a tick or a time, not both.
func (m mapping) needsColumn(r role) bool {
	return m[r] == nil && (r != roleTick || m[roleTime] == nil) && (r != roleTime || m[roleTick] == nil)
}

// mapByName gives a role to the column whose name matches best. A tie is an error.
func (m mapping) mapByName(columns []*column, r role) error {
	if !m.needsColumn(r) {
		return nil
	}
	best := bestCandidates(columns, r)
	if len(best) == 2 && m.isFramed() && r.isEntity() && len(inSameList(m[roleEvent], best)) == 1 {
		if listed := inSameList(m.positionColumn(), best); listed != nil {
			best = listed // shareEntityRoles will give the role to the other column too
		}
	}
	if len(best) > 1 && (r == roleLayer || r == roleChannel || r.isOptional() && (r != rolePosition || m[roleX] != nil)) {
		return nil // few logs mean these roles, so a tie is not worth an error
	}
	if len(best) > 1 {
		choices := columnNames(best)
		if choices[0] == choices[1] {
			for i, c := range best {
				choices[i] = strconv.Itoa(c.Number)
			}
		}
		return fmt.Errorf("%v could be column %s; choose with --columns %v=%s", r, textio.Or(choices), r, choices[0])
	}
	if best != nil {
		m.assign(r, best[0])
	}
	return nil
}

// bestCandidates returns the columns with no role whose names match r best.
func bestCandidates(columns []*column, r role) (best []*column) {
	bestRank := 0
	for _, c := range columns {
		switch rank, ok := rankColumn(c, r); {
		case !ok || roleOf(c) != noRole:
		case best == nil || rank < bestRank:
			best, bestRank = []*column{c}, rank
		case rank == bestRank:
			best = append(best, c)
		}
	}
	return best
}

// rankColumn is like [role.rank], but also considers the values in the column.
func rankColumn(c *column, r role) (int, bool) {
	const lastResort = 1000
	notBool := func(v string) bool { _, ok := textio.Bool(v); return !ok }
	notPlayerFlag := func(v string) bool { _, ok := parseBool(rolePlayer, v); return !ok } // pc and npc are flags too
	switch name := normalizeName(c.Name); {
	case r == roleID && name == "player":
		// A "player" column can be the id: 0 and 1 may be ids, but true and false are not.
		return lastResort, c.Any(func(v string) bool { return notBool(v) || v[0] <= '9' })
	case r == rolePlayer && c.Any(notPlayerFlag) && !c.Any(func(v string) bool { return v[0] > '9' && !notBool(v) }):
		return 0, false
	case r == roleEvent && slices.Contains(genericEventNames, name):
		rank := lastResort
		if c.Name == rowformat.LineWord {
			rank++
		}
		return rank, c.Any(func(v string) bool { _, ok := parseEvent(v); return ok })
	}
	rank, ok := r.rank(c.Name)
	if ok && r.isOptional() && !r.fits(c) {
		return 0, false
	}
	if c.IsEmpty() {
		if r == roleTick {
			return 0, false // so that a time column is used instead
		}
		rank += 2 * lastResort
	}
	return rank, ok
}

// fits reports whether most of a column's sample suits an optional role.
func (r role) fits(c *column) bool {
	suits := number.IsTuple
	switch {
	case c.IsEmpty():
		return true
	case r == roleSees:
		return c.Any(couldBeSet)
	case r != rolePosition:
		property := &properties[r.propertyIndex()]
		if property.Kind == props.Length && !c.Any(func(v string) bool { return v != "0" && v != "1" }) && c.Any(func(v string) bool { return v == "1" }) {
			return false // a flag, such as a column "enter" that marks the Enter rows
		}
		suits = func(text string) bool { return suitsProperty(property, text) }
	}
	values := slices.DeleteFunc(slices.Clone(c.Sample), func(text string) bool { return text == "" })
	all := len(values)
	return 2*len(slices.DeleteFunc(values, suits)) < all
}

// missingColumnsError is the error of a file that lacks columns for some roles.
type missingColumnsError struct {
	roles   []string
	columns []string
}

func (e *missingColumnsError) Error() string {
	return fmt.Sprintf("no column for %s among %s; name it with --columns %s=COLUMN",
		textio.Or(e.roles), textio.Quote(strings.Join(e.columns, ", ")), strings.Join(e.roles, "=COLUMN,"))
}

// checkComplete returns an error unless there are enough columns for position rows or event rows.
func (m mapping) checkComplete(columns []*column, o mappingOptions) error {
	var missing []string
	for _, r := range []role{roleTick, roleID, roleX, northRole(o.up)} {
		if m.needsColumn(r) && (r <= roleID || m[rolePosition] == nil) {
			missing = append(missing, r.String())
		}
	}
	if x, id := m.positionColumn(), m[roleID]; missing == nil && !shareALine(x, id) {
		missing = []string{roleID.String()} // as when Actor=7 is on some lines, and X=1 on others
	}
	hasObserver := m[roleObserver] != nil || m[roleID] != nil
	hasEvents := hasObserver && (m[roleSees] != nil || m[roleEvent] != nil && (m[roleSubject] != nil || o.isMerged))
	switch {
	case missing == nil:
		return nil
	case m.positionColumn() == nil && !m.needsColumn(roleTick) && hasEvents: // a file with only events
		return nil
	case len(missing) == 1 && missing[0] == "y" && m[roleZ] != nil:
		return fmt.Errorf("no column for y; if the ground is x and z, pass --set %s=y", settings.LogUp)
	}
	return &missingColumnsError{missing, columnNames(columns)}
}

// shareALine reports false if the sample shows that two columns are never on the same line.
func shareALine(a, b *column) bool {
	return a.SampleLines == nil || b.SampleLines == nil || slices.ContainsFunc(a.SampleLines, func(line int) bool {
		_, found := slices.BinarySearch(b.SampleLines, line)
		return found
	})
}

// northRole returns the role of the second ground axis, and heightRole returns the role of
// the vertical axis.
func northRole(up settings.Axis) role  { return [...]role{settings.UpZ: roleY, settings.UpY: roleZ}[up] }
func heightRole(up settings.Axis) role { return roleY + roleZ - northRole(up) }
