package poslog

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

type (
	column = rowformat.Column
	// record is the text of one row, indexed by role.
	record = rowformat.Record
)

// role is what a column means. It is also the column's slot in a record.
type role uint8

const (
	noRole role = iota
	roleTick
	roleTime
	roleID
	roleX
	roleY
	roleZ
	rolePosition // x, y and z as one tuple
	roleEvent
	roleObserver
	roleSubject
	roleSees
	roleLayer
	roleChannel
	firstPropertyRole // each of the properties has a role, from this value upwards
)

// roleNames has the name of each role, as --columns spells it.
var roleNames = func() []string {
	names := []string{"", "tick", "time", "id", "x", "y", "z", "position", "event", "observer", "subject", "sees", "layer", "channel"}
	for _, p := range properties {
		names = append(names, p.LogName)
	}
	return names
}()

// allRoles lists the roles in the order in which they are mapped and shown.
var allRoles = func() []role {
	roles := []role{roleTick, roleTime, roleID, roleX, roleY, roleZ, rolePosition, roleEvent}
	for i := range properties {
		roles = append(roles, firstPropertyRole+role(i))
	}
	return append(roles, roleObserver, roleSubject, roleSees, roleLayer, roleChannel)
}()

// allRoleNames returns the names of allRoles.
func allRoleNames() (names []string) {
	for _, r := range allRoles {
		names = append(names, r.String())
	}
	return names
}

// roleNamed returns noRole for an unknown name.
func roleNamed(name string) role { return role(max(slices.Index(roleNames, name), 0)) }

func (r role) String() string { return roleNames[r] }

// propertyIndex returns the index in properties of a property's role.
func (r role) propertyIndex() int { return int(r - firstPropertyRole) }

// isEntity reports whether r is an entity's id, a coordinate or a property.
func (r role) isEntity() bool { return roleID <= r && r <= rolePosition || r >= firstPropertyRole }

func (r role) isLabel() bool {
	return r >= firstPropertyRole && isLabel(&properties[r.propertyIndex()])
}

// isOptional reports whether a column with the role's name may well mean something else, as
// "parent" or "cap" may. Such a column gets the role only if its values fit, and a value
// that does not fit never costs a row.
func (r role) isOptional() bool {
	return r > roleInstance || r == rolePosition || r == roleSees
}

func roleOf(c *column) role {
	if c.Slot >= len(roleNames) { // a keptColumn
		return noRole
	}
	return role(c.Slot)
}

// bind makes a column's values go to a role.
func bind(c *column, r role) {
	c.Binding = rowformat.Binding{Slot: int(r), IsClock: r == roleTick || r == roleTime, IsExtra: r == roleLayer || r == roleChannel}
	switch {
	case r == roleID:
		c.Nulls = rowformat.NoNullMarker
	case r == roleObserver, r == roleSubject:
		c.Nulls = rowformat.DashIsAbsent
	case r.isLabel(), r == roleSees, r >= firstPropertyRole && properties[r.propertyIndex()].List:
		c.Nulls = rowformat.NullIsBlank
	}
}

// knownNames lists, by role, the usual column names as normalizeName spells them. Each
// string is one tier of names, and an earlier tier is a better match. If two columns
// match in the same tier, the user must choose.
var knownNames = append([][]string{
	roleTick: {"tick", "frame", "tickid tickno ticknum ticknumber tickcount ticks servertick gametick simtick " +
		"frameid frameno framenum framenumber frameindex frameidx framecount step timestep"},
	roleTime: {"time timestamp", "ts t datetime utc servertime gametime simtime elapsed seconds secs millis epoch", "date", "linetime"},
	roleID: {"id", "entityid entity eid entid", "unitid unit actorid actor agentid agent objectid object objid guid uuid uid " +
		"netid networkid charid characterid character pawnid pawn trackid track pedid pedestrianid personid playerid userid",
		"name entityname unitname playername who"},
	roleX:        axisNames("x", "0"),
	roleY:        axisNames("y", "1"),
	roleZ:        axisNames("z", "2"),
	rolePosition: {"position pos", "location loc coords coordinates worldpos worldposition translation xyz xy", "at"},
	roleSees:     {"sees", "visibleids visibleset"},
	roleEvent:    {"event", "eventtype eventname evt ev"},
	roleObserver: {"observer", "observerid", "watcher", "watcherid", "viewer", "viewerid"},
	roleSubject:  {"subject", "subjectid", "target", "targetid", "other", "otherid"},
	roleLayer:    {"layer"},
	roleChannel:  {"channel"},
}, propertyNames()...)

// propertyNames returns the tiers of names for each property. Besides its own name, a
// flag matches a name like is_player, and a label or a worker matches a name like team_id.
func propertyNames() (names [][]string) {
	for _, p := range properties {
		switch name := normalizeName(p.LogName); {
		case p.Kind == props.Bool:
			names = append(names, []string{name + " is" + name})
		case isLabel(&p), p.LogName == roleWorker.String():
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

// unitOf returns the unit that a column's name ends in, if any.
func unitOf(name string) string {
	words := textio.Words(strings.ToLower(name))
	if last := len(words) - 1; last > 0 && slices.Contains(units, words[last]) {
		return words[last]
	}
	if strings.HasSuffix(name, "Ms") || strings.EqualFold(name, "millis") {
		return "ms"
	}
	return ""
}

// rank says how well a column name matches r. A lower rank is a better match. A JSON path
// is also tried without its leading parts, at a worse rank, so that vel.x loses to pos.x.
func (r role) rank(name string) (rank int, ok bool) {
	const perPart = 10
	if _, inList, cut := strings.Cut(name, "[]."); cut {
		name = inList
	}
	for ; ; rank += perPart {
		bare := normalizeName(name)
		if r == roleTime && bare != "" && unitOf(name) == "ms" {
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

// isKnownColumnName reports whether any role would rank a name.
func isKnownColumnName(name string) bool {
	for more := true; more; _, name, more = strings.Cut(name, ".") {
		if bare := normalizeName(name); allKnownNames[bare] || unitOf(name) == "ms" && allKnownNames[strings.TrimSuffix(bare, "ms")] {
			return true
		}
	}
	return false
}

// requestedColumns has, by role, the column that --columns names. It has "" for a role
// that is left to detection, and [document.NoColumn] for a role that must stay unused.
type requestedColumns []string

// names reports whether the user has named a column for a role.
func (rc requestedColumns) names(r role) bool { return rc[r] != "" && rc[r] != document.NoColumn }

// presentIn returns the requests that apply to one of several files. The file's other roles
// are left to detection. A column's number applies only to a table with no header.
func (rc requestedColumns) presentIn(file *rowformat.File) requestedColumns {
	present, columns := slices.Clone(rc), file.Columns()
	for _, r := range allRoles {
		if !rc.names(r) {
			continue
		}
		if c, err := findColumn(columns, rc[r]); err != nil || c.Name != "" && c.Name != rc[r] && rc[r] == strconv.Itoa(c.Number) {
			present[r] = ""
		}
	}
	return present
}

// withGroups also requests each group of the user's patterns for the role that it is named for.
func (rc requestedColumns) withGroups(groups []*column) requestedColumns {
	all := slices.Clone(rc)
	for _, c := range groups {
		if r := roleNamed(c.Name); r != noRole && all[r] == "" && !slices.Contains(rc, c.Name) {
			all[r] = c.Name
		}
	}
	switch {
	case rc.names(roleTime):
		all[roleTick] = ""
	case all.names(roleTick):
		all[roleTime] = ""
	}
	return all
}

// parseRequestedColumns parses the value of --columns.
func parseRequestedColumns(text string) (requestedColumns, error) {
	requested := make(requestedColumns, len(roleNames))
	for item := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, column, ok := strings.Cut(item, "=")
		name, column = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(column)
		r := roleNamed(name)
		switch {
		case !ok || column == "":
			return nil, fmt.Errorf("--columns: expected role=column, such as x=pos_x, found %s", textio.Quote(item))
		case r == noRole:
			return nil, fmt.Errorf("--columns: unknown role %s; %s", textio.Quote(name), textio.Suggest(name, allRoleNames()))
		}
		requested[r] = column
	}
	if requested.names(roleTick) && requested.names(roleTime) {
		return nil, fmt.Errorf("--columns: give %v or %v, not both", roleTick, roleTime)
	}
	return requested, nil
}
