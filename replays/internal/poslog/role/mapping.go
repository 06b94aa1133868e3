package role

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/rowkind"
)

// Mapping has, by role, the column with that role, or nil.
type Mapping []*column

// Assign gives a role to a column.
func (m Mapping) Assign(r Role, c *column) {
	m[r] = c
	Bind(c, r)
}

// String returns the mapping in the syntax of --columns.
func (m Mapping) String() string {
	var parts []string
	for _, r := range All {
		if c := m[r]; c != nil {
			parts = append(parts, fmt.Sprint(r, "=", c))
		}
	}
	return strings.Join(parts, ",")
}

// Options has what MapColumns needs to know about the log.
type Options struct {
	Up       settings.Axis
	Events   *rowkind.Table
	IsMerged bool // the file is one of several that make one log
}

// MapColumns gives roles to a file's columns: first those that the user requested, and
// MapColumns the rest by name. In a sparse file, a requested column may be missing from the
// sample, unless its role is the time, the id or a coordinate.
func MapColumns(file *rowformat.File, requested Requested, o Options) (Mapping, error) {
	m, columns := make(Mapping, len(Names)), file.Columns()
	for _, r := range All {
		if !requested.Names(r) {
			continue
		}
		name := requested[r]
		c, err := FindColumn(columns, name)
		if err != nil && file.Sparse && r > Position {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("--columns %v=%s: %w", r, name, err)
		}
		if Of(c) != None {
			return nil, fmt.Errorf("--columns makes column %v both %v and %v, but a column has one role", c, Of(c), r)
		}
		m.Assign(r, c)
	}

	if columns[0].Name == "" {
		if err := m.mapByContent(columns, o); err != nil {
			return nil, err
		}
	}
	// X and event are mapped first, because mapByName needs to know whether the log is framed.
	for _, r := range append([]Role{X, Event}, All...) {
		if requested[r] != "" {
			continue
		}
		if r == Position && m[X] != nil && !file.Sparse {
			continue
		}
		if err := m.mapByName(columns, r); err != nil {
			return nil, err
		}
		if r == Event {
			m.mapOwnEvents(columns, o.Events)
		}
	}
	m.ShareEntityRoles(columns)
	return m, m.checkComplete(columns, o)
}

// mapOwnEvents finds the event column by the server's own words, if no name has shown it.
func (m Mapping) mapOwnEvents(columns []*column, events *rowkind.Table) {
	if m[Event] != nil || !events.HasOwn() {
		return
	}
	for _, fits := range []func(*column) bool{
		func(c *column) bool { return c.Any(func(v string) bool { return events.IsOwn(v) && !number.Valid(v) }) },
		func(c *column) bool { return slices.Contains(genericEventNames, normalizeName(c.Name)) },
	} {
		if i := slices.IndexFunc(columns, func(c *column) bool { return Of(c) == None && fits(c) }); i >= 0 {
			m.Assign(Event, columns[i])
			return
		}
	}
}

// MapLateColumn gives a role to a column that first appears after the sample, as the event
// key of the first Enter may. The new column can take the event role from a column whose
// name is a worse match.
func (m Mapping) MapLateColumn(c *column, requested Requested) {
	for _, r := range All {
		if r == Tick || r == Time || Of(c) != None {
			continue
		}
		rank, fits := rankColumn(c, r)
		switch current := m[r]; {
		case requested[r] != "":
			if _, err := FindColumn([]*column{c}, requested[r]); err == nil && current == nil {
				m.Assign(r, c)
			}
		case fits && current == nil:
			m.Assign(r, c)
		case fits && r == Event:
			if currentRank, _ := rankColumn(current, r); rank < currentRank {
				Bind(current, None)
				m.Assign(r, c)
			}
		}
	}
}

// CheckRequested returns an error if a requested column never appeared.
func (m Mapping) CheckRequested(columns []*column, requested Requested) error {
	for _, r := range All {
		if m[r] != nil || !requested.Names(r) {
			continue
		}
		if _, err := FindColumn(columns, requested[r]); err != nil {
			return fmt.Errorf("--columns %v=%s: %w", r, requested[r], err)
		}
	}
	return nil
}

// FindColumn finds a column by its name, path or number. It tries exact matches before loose ones.
func FindColumn(columns []*column, name string) (*column, error) {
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
func (m Mapping) needsColumn(r Role) bool {
	return m[r] == nil && (r != Tick || m[Time] == nil) && (r != Time || m[Tick] == nil)
}

// mapByName gives a role to the column whose name matches best. A tie is an error.
func (m Mapping) mapByName(columns []*column, r Role) error {
	if !m.needsColumn(r) {
		return nil
	}
	best := BestCandidates(columns, r)
	if len(best) == 2 && m.isFramed() && r.IsEntity() && len(inSameList(m[Event], best)) == 1 {
		if listed := inSameList(m.PositionColumn(), best); listed != nil {
			best = listed // shareEntityRoles will give the role to the other column too
		}
	}
	if len(best) > 1 && (r == Layer || r == Channel || r.IsOptional() && (r != Position || m[X] != nil)) {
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
		m.Assign(r, best[0])
	}
	return nil
}

// BestCandidates returns the columns with no role whose names match r best.
func BestCandidates(columns []*column, r Role) (best []*column) {
	bestRank := 0
	for _, c := range columns {
		switch rank, ok := rankColumn(c, r); {
		case !ok || Of(c) != None:
		case best == nil || rank < bestRank:
			best, bestRank = []*column{c}, rank
		case rank == bestRank:
			best = append(best, c)
		}
	}
	return best
}

// rankColumn is like [Role.Rank], but also considers the values in the column.
func rankColumn(c *column, r Role) (int, bool) {
	const lastResort = 1000
	notBool := func(v string) bool { _, ok := textio.Bool(v); return !ok }
	notPlayerFlag := func(v string) bool { _, ok := ParseBool(Player, v); return !ok } // pc and npc are flags too
	switch name := normalizeName(c.Name); {
	case r == ID && name == "player":
		// A "player" column can be the id: 0 and 1 may be ids, but true and false are not.
		return lastResort, c.Any(func(v string) bool { return notBool(v) || v[0] <= '9' })
	case r == Player && c.Any(notPlayerFlag) && !c.Any(func(v string) bool { return v[0] > '9' && !notBool(v) }):
		return 0, false
	case r == Event && slices.Contains(genericEventNames, name):
		rank := lastResort
		if c.Name == rowformat.LineWord {
			rank++
		}
		return rank, c.Any(func(v string) bool { _, ok := rowkind.Parse(v); return ok })
	}
	rank, ok := r.Rank(c.Name)
	if ok && r.IsOptional() && !r.Fits(c) {
		return 0, false
	}
	if c.IsEmpty() {
		if r == Tick {
			return 0, false // so that a time column is used instead
		}
		rank += 2 * lastResort
	}
	return rank, ok
}

// Fits reports whether most of a column's sample suits an optional role.
func (r Role) Fits(c *column) bool {
	suits := number.IsTuple
	switch {
	case c.IsEmpty():
		return true
	case r == Sees:
		return c.Any(couldBeSet)
	case r != Position:
		property := &Properties[r.PropertyIndex()]
		if property.Kind == props.Length && !c.Any(func(v string) bool { return v != "0" && v != "1" }) && c.Any(func(v string) bool { return v == "1" }) {
			return false // a flag, such as a column "enter" that marks the Enter rows
		}
		suits = func(text string) bool { return suitsProperty(property, text) }
	}
	values := slices.DeleteFunc(slices.Clone(c.Sample), func(text string) bool { return text == "" })
	all := len(values)
	return 2*len(slices.DeleteFunc(values, suits)) < all
}

// MissingColumnsError is the error of a file that lacks columns for some roles.
type MissingColumnsError struct {
	Roles   []string
	columns []string
}

func (e *MissingColumnsError) Error() string {
	return fmt.Sprintf("no column for %s among %s; name it with --columns %s=COLUMN",
		textio.Or(e.Roles), textio.Quote(strings.Join(e.columns, ", ")), strings.Join(e.Roles, "=COLUMN,"))
}

// checkComplete returns an error unless there are enough columns for position rows or event rows.
func (m Mapping) checkComplete(columns []*column, o Options) error {
	var missing []string
	for _, r := range []Role{Tick, ID, X, North(o.Up)} {
		if m.needsColumn(r) && (r <= ID || m[Position] == nil) {
			missing = append(missing, r.String())
		}
	}
	if x, id := m.PositionColumn(), m[ID]; missing == nil && !shareALine(x, id) {
		missing = []string{ID.String()} // as when Actor=7 is on some lines, and X=1 on others
	}
	hasObserver := m[Observer] != nil || m[ID] != nil
	hasEvents := hasObserver && (m[Sees] != nil || m[Event] != nil && (m[Subject] != nil || o.IsMerged))
	switch {
	case missing == nil:
		return nil
	case m.PositionColumn() == nil && !m.needsColumn(Tick) && hasEvents: // a file with only events
		return nil
	case len(missing) == 1 && missing[0] == "y" && m[Z] != nil:
		return fmt.Errorf("no column for y; if the ground is x and z, pass --set %s=y", settings.LogUp)
	}
	return &MissingColumnsError{missing, columnNames(columns)}
}

// shareALine reports false if the sample shows that two columns are never on the same line.
func shareALine(a, b *column) bool {
	return a.SampleLines == nil || b.SampleLines == nil || slices.ContainsFunc(a.SampleLines, func(line int) bool {
		_, found := slices.BinarySearch(b.SampleLines, line)
		return found
	})
}

// North returns the role of the second ground axis.
func North(up settings.Axis) Role { return [...]Role{settings.UpZ: Y, settings.UpY: Z}[up] }

// Height returns the role of the vertical axis.
func Height(up settings.Axis) Role { return Y + Z - North(up) }

// PositionColumn returns the column that has x, or nil.
func (m Mapping) PositionColumn() *column { return cmp.Or(m[X], m[Position]) }
