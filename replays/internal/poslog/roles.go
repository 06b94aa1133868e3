package poslog

import (
	"fmt"
	"regexp"
	"slices"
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
	roleEvent
	roleObserver
	roleSubject
	roleLayer
	roleChannel
	firstPropertyRole // each of the properties has a role, from this value upwards
)

// roleNames has the name of each role, as --columns spells it.
var roleNames = func() []string {
	names := []string{"", "tick", "time", "id", "x", "y", "z", "event", "observer", "subject", "layer", "channel"}
	for _, p := range properties {
		names = append(names, p.LogName)
	}
	return names
}()

// allRoles lists the roles in the order in which they are mapped and shown.
var allRoles = func() []role {
	roles := []role{roleTick, roleTime, roleID, roleX, roleY, roleZ, roleEvent}
	for i := range properties {
		roles = append(roles, firstPropertyRole+role(i))
	}
	return append(roles, roleObserver, roleSubject, roleLayer, roleChannel)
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
func (r role) isEntity() bool { return roleID <= r && r <= roleZ || r >= firstPropertyRole }

func (r role) isLabel() bool {
	return r >= firstPropertyRole && isLabel(&properties[r.propertyIndex()])
}

func roleOf(c *column) role {
	if c.Slot >= len(roleNames) { // a keptColumn
		return noRole
	}
	return role(c.Slot)
}

// bind makes a column's values go to a role.
func bind(c *column, r role) {
	c.Binding = rowformat.Binding{Slot: int(r)}
	switch {
	case r == roleID:
		c.Nulls = rowformat.NoNullMarker
	case r == roleObserver, r == roleSubject:
		c.Nulls = rowformat.DashIsAbsent
	case r.isLabel():
		c.Nulls = rowformat.NullIsBlank
	}
}

// knownNames lists, by role, the usual column names as normalizeName spells them. Each
// string is one tier of names, and an earlier tier is a better match. If two columns
// match in the same tier, the user must choose.
var knownNames = append([][]string{
	roleTick: {"tick", "frame", "tickid tickno ticknum ticknumber tickcount ticks servertick gametick simtick " +
		"frameid frameno framenum framenumber frameindex frameidx framecount step timestep"},
	roleTime: {"time timestamp", "ts t datetime utc servertime gametime simtime elapsed seconds secs millis epoch", "date"},
	roleID: {"id", "entityid entity eid entid", "unitid unit actorid actor agentid agent objectid object objid guid uuid uid " +
		"netid networkid charid characterid character pawnid pawn trackid track pedid pedestrianid personid playerid userid",
		"name entityname unitname playername who"},
	roleX:        axisNames("x", "0"),
	roleY:        axisNames("y", "1"),
	roleZ:        axisNames("z", "2"),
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
var genericEventNames = []string{"type", "kind", "action", "op", "msg", "message"}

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
	words := textio.Words(bracketed.ReplaceAllString(strings.ToLower(name), " "))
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

func isKnownColumnName(name string) bool {
	return slices.ContainsFunc(allRoles, func(r role) bool { _, ok := r.rank(name); return ok })
}

// requestedColumns has, by role, the column that --columns names. It has "" for a role
// that is left to detection, and [document.NoColumn] for a role that must stay unused.
type requestedColumns []string

// names reports whether the user has named a column for a role.
func (rc requestedColumns) names(r role) bool { return rc[r] != "" && rc[r] != document.NoColumn }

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
