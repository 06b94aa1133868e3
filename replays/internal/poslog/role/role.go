// Package role decides what each column of a log means, from the names and the values of
// the columns and from the --columns flag.
package role

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/props"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/rowformat"
)

type column = rowformat.Column

// Role is what a column means. It is also the column's slot in a record.
type Role uint8

// The roles that are not properties.
const (
	None Role = iota
	Tick
	Time
	ID
	X
	Y
	Z
	Position // x, y and z as one tuple
	Event
	Observer
	Subject
	Sees
	Layer
	Channel
	FirstProperty // each of the properties has a role, from this value upwards
)

// Names has the name of each role, as --columns spells it.
var Names = func() []string {
	names := []string{"", "tick", "time", "id", "x", "y", "z", "position", "event", "observer", "subject", "sees", "layer", "channel"}
	for _, p := range Properties {
		names = append(names, p.LogName)
	}
	return names
}()

// All lists the roles in the order in which they are mapped and shown.
var All = func() []Role {
	roles := []Role{Tick, Time, ID, X, Y, Z, Position, Event}
	for i := range Properties {
		roles = append(roles, FirstProperty+Role(i))
	}
	return append(roles, Observer, Subject, Sees, Layer, Channel)
}()

// AllNames returns the names of All.
func AllNames() (names []string) {
	for _, r := range All {
		names = append(names, r.String())
	}
	return names
}

// Named returns None for an unknown name.
func Named(name string) Role { return Role(max(slices.Index(Names, name), 0)) }

func (r Role) String() string { return Names[r] }

// PropertyIndex returns the index in properties of a property's role.
func (r Role) PropertyIndex() int { return int(r - FirstProperty) }

// IsEntity reports whether r is an entity's id, a coordinate or a property.
func (r Role) IsEntity() bool { return ID <= r && r <= Position || r >= FirstProperty }

// IsLabel reports whether r is a property that is a name, such as a team.
func (r Role) IsLabel() bool {
	return r >= FirstProperty && IsLabel(&Properties[r.PropertyIndex()])
}

// IsOptional reports whether a column with the role's name may well mean something else, as
// "parent" or "cap" may. Such a column gets the role only if its values fit, and a value
// that does not fit never costs a row.
func (r Role) IsOptional() bool {
	return r > Instance || r == Position || r == Sees
}

// Of returns the role that a column has been given.
func Of(c *column) Role {
	if c.Slot >= len(Names) { // the slots after the roles are for columns that are kept as text
		return None
	}
	return Role(c.Slot)
}

// Bind makes a column's values go to a role.
func Bind(c *column, r Role) {
	c.Binding = rowformat.Binding{Slot: int(r), IsClock: r == Tick || r == Time, IsExtra: r == Layer || r == Channel}
	switch {
	case r == ID:
		c.Nulls = rowformat.NoNullMarker
	case r == Observer, r == Subject:
		c.Nulls = rowformat.DashIsAbsent
	case r.IsLabel(), r == Sees, r >= FirstProperty && Properties[r.PropertyIndex()].List:
		c.Nulls = rowformat.NullIsBlank
	}
}

// knownNames lists, by role, the usual column names as normalizeName spells them. Each
// string is one tier of names, and an earlier tier is a better match. If two columns
// match in the same tier, the user must choose.
var knownNames = append([][]string{
	Tick: {"tick", "frame", "tickid tickno ticknum ticknumber tickcount ticks servertick gametick simtick " +
		"frameid frameno framenum framenumber frameindex frameidx framecount step timestep"},
	Time: {"time timestamp", "ts t datetime utc servertime gametime simtime elapsed seconds secs millis epoch", "date", "linetime"},
	ID: {"id", "entityid entity eid entid", "unitid unit actorid actor agentid agent objectid object objid guid uuid uid " +
		"netid networkid charid characterid character pawnid pawn trackid track pedid pedestrianid personid playerid userid",
		"name entityname unitname playername who"},
	X:        axisNames("x", "0"),
	Y:        axisNames("y", "1"),
	Z:        axisNames("z", "2"),
	Position: {"position pos", "location loc coords coordinates worldpos worldposition translation xyz xy", "at"},
	Sees:     {"sees", "visibleids visibleset"},
	Event:    {"event", "eventtype eventname evt ev"},
	Observer: {"observer", "observerid", "watcher", "watcherid", "viewer", "viewerid"},
	Subject:  {"subject", "subjectid", "target", "targetid", "other", "otherid"},
	Layer:    {"layer"},
	Channel:  {"channel"},
}, propertyNames()...)

// propertyNames returns the tiers of names for each property. Besides its own name, a
// flag matches a name like is_player, and a label or a worker matches a name like team_id.
func propertyNames() (names [][]string) {
	for _, p := range Properties {
		switch name := normalizeName(p.LogName); {
		case p.Kind == props.Bool:
			names = append(names, []string{name + " is" + name})
		case IsLabel(&p), p.LogName == Worker.String():
			names = append(names, []string{name, name + "id"})
		default:
			names = append(names, []string{name})
		}
	}
	return names
}

// A column with one of the genericEventNames is the event column only if it has known
// event words.
var genericEventNames = []string{"type", "kind", "action", "op", "msg", "message", "lineword"}

func axisNames(axis, index string) []string {
	var names []string
	for stem := range strings.FieldsSeq("pos position loc location coord coords coordinate coordinates world p xy xyz at") {
		names = append(names, stem+axis, axis+stem, stem+index)
	}
	return []string{axis, strings.Join(names, " ")}
}

var (
	bracketed = regexp.MustCompile(`\([^)]*\)|\[[^\]\d][^\]]*\]`)
	units     = strings.Fields("m cm mm km yd yds yards ft metres meters units px s sec secs seconds ms us ns utc")
)

// normalizeName removes case, punctuation and a unit: "Pos X (m)" becomes "posx".
func normalizeName(name string) string {
	if strings.ContainsAny(name, "([") {
		name = bracketed.ReplaceAllString(name, " ")
	}
	words := textio.Words(strings.ToLower(name))
	if last := len(words) - 1; last > 0 && slices.Contains(units, words[last]) {
		words = words[:last]
	}
	return strings.Join(words, "")
}

// UnitOf returns the unit that a column's name ends in, if any.
func UnitOf(name string) string {
	words := textio.Words(strings.ToLower(name))
	if last := len(words) - 1; last > 0 && slices.Contains(units, words[last]) {
		return words[last]
	}
	if strings.HasSuffix(name, "Ms") || strings.EqualFold(name, "millis") {
		return "ms"
	}
	return ""
}

// Rank says how well a column name matches r. A lower rank is a better match. A JSON path
// is also tried without its leading parts, at a worse rank, so that vel.x loses to pos.x.
func (r Role) Rank(name string) (rank int, ok bool) {
	const perPart = 10
	if _, inList, cut := strings.Cut(name, "[]."); cut {
		name = inList
	}
	for ; ; rank += perPart {
		bare := normalizeName(name)
		if r == Time && bare != "" && UnitOf(name) == "ms" {
			bare = strings.TrimSuffix(bare, "ms")
		}
		if tier := slices.IndexFunc(knownNames[r], func(names string) bool { return slices.Contains(strings.Fields(names), bare) }); tier >= 0 {
			return rank + tier, true
		}
		if _, name, ok = strings.Cut(name, "."); !ok {
			return 0, false
		}
	}
}

var allKnownNames = func() map[string]bool {
	all := map[string]bool{}
	for name := range strings.FieldsSeq(strings.Join(slices.Concat(knownNames...), " ")) {
		all[name] = true
	}
	return all
}()

// IsKnownColumnName reports whether any role would rank a name.
func IsKnownColumnName(name string) bool {
	for more := true; more; _, name, more = strings.Cut(name, ".") {
		if bare := normalizeName(name); allKnownNames[bare] || UnitOf(name) == "ms" && allKnownNames[strings.TrimSuffix(bare, "ms")] {
			return true
		}
	}
	return false
}

// Requested has, by role, the column that --columns names. It has "" for a role
// Requested is left to detection, and [document.NoColumn] for a role that must stay unused.
type Requested []string

// Names reports whether the user has named a column for a role.
func (rc Requested) Names(r Role) bool { return rc[r] != "" && rc[r] != document.NoColumn }

// PresentIn returns the requests that apply to one of several files. The file's other roles
// are left to detection. A column's number applies only to a table with no header.
func (rc Requested) PresentIn(file *rowformat.File) Requested {
	present, columns := slices.Clone(rc), file.Columns()
	for _, r := range All {
		if !rc.Names(r) {
			continue
		}
		if c, err := FindColumn(columns, rc[r]); err != nil || c.Name != "" && c.Name != rc[r] && rc[r] == strconv.Itoa(c.Number) {
			present[r] = ""
		}
	}
	return present
}

// WithGroups also requests each group of the user's patterns for the role that it is named for.
func (rc Requested) WithGroups(groups []*column) Requested {
	all := slices.Clone(rc)
	for _, c := range groups {
		if r := Named(c.Name); r != None && all[r] == "" && !slices.Contains(rc, c.Name) {
			all[r] = c.Name
		}
	}
	switch {
	case rc.Names(Time):
		all[Tick] = ""
	case all.Names(Tick):
		all[Time] = ""
	}
	return all
}

// ParseRequested parses the value of --columns.
func ParseRequested(text string) (Requested, error) {
	requested := make(Requested, len(Names))
	for item := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, column, ok := strings.Cut(item, "=")
		name, column = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(column)
		r := Named(name)
		switch {
		case !ok || column == "":
			return nil, fmt.Errorf("--columns: expected role=column, such as x=pos_x, found %s", textio.Quote(item))
		case r == None:
			return nil, fmt.Errorf("--columns: unknown role %s; %s", textio.Quote(name), textio.Suggest(name, AllNames()))
		}
		requested[r] = column
	}
	if requested.Names(Tick) && requested.Names(Time) {
		return nil, fmt.Errorf("--columns: give %v or %v, not both", Tick, Time)
	}
	return requested, nil
}
