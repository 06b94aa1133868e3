package poslog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// role is what a column means.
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
	rolePlayer
	roleRadius
	roleRegion
	roleWorker
	roleTeam
	roleInstance
	roleObserver
	roleSubject
	roleLayer
	roleChannel
	roles
)

var roleNames = [roles]string{
	"", "tick", "time", "id", "x", "y", "z", "event", "player", "radius", "region", "worker", "team", "instance", "observer", "subject", "layer", "channel",
}

// noColumn, in --columns, keeps a role from being given by name.
const noColumn = document.NoColumn

func (r role) String() string { return roleNames[r] }

// ofEntity reports whether r says which entity a row is about, where it is or what it is like.
func (r role) ofEntity() bool { return roleID <= r && r <= roleInstance && r != roleEvent }

// isLabel reports whether r is a name that an entity may have, or not.
func (r role) isLabel() bool { return r == roleRegion || r == roleTeam || r == roleInstance }

// record is one row's text, by role. What the row lacks is empty.
type record [roles]string

func (rec *record) set(r role, text string) {
	if text == "" && r.isLabel() {
		text = emptied
	}
	rec[r] = text
}

// synonyms lists the usual names of each role in tiers, surest first, as
// bareName spells them. Two columns in one tier are a choice for the user.
var synonyms = [roles][]string{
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
	rolePlayer:   {"player isplayer"},
	roleRadius:   {"radius"},
	roleRegion:   {"region", "regionid"},
	roleTeam:     {"team", "teamid"},
	roleInstance: {"instance", "instanceid"},
	roleWorker:   {"worker", "workerid"},
	roleObserver: {"observer", "observerid", "watcher", "watcherid", "viewer", "viewerid"},
	roleSubject:  {"subject", "subjectid", "target", "targetid", "other", "otherid"},
	roleLayer:    {"layer"},
	roleChannel:  {"channel"},
}

// weakEventNames are taken for the event column only if they hold events.
var weakEventNames = []string{"type", "kind", "action", "op", "msg", "message"}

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

// bareName drops case, punctuation and a unit: "Pos X (m)" is posx.
func bareName(name string) string {
	words := strings.FieldsFunc(bracketed.ReplaceAllString(strings.ToLower(name), " "), isPunctuation)
	if last := len(words) - 1; last > 0 && slices.Contains(units, words[last]) {
		words = words[:last]
	}
	return strings.Join(words, "")
}

func isPunctuation(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }

// unitOf returns the unit that a column's name ends in, if any.
func unitOf(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), isPunctuation)
	if last := len(words) - 1; last > 0 && slices.Contains(units, words[last]) {
		return words[last]
	}
	if strings.HasSuffix(name, "Ms") || strings.EqualFold(name, "millis") {
		return "ms"
	}
	return ""
}

// rank says how surely a name means r: lower is surer. A JSON path is also
// tried without its leading parts, which is less sure.
func (r role) rank(name string) (rank int, ok bool) {
	const perPart = 10
	if _, inList, cut := strings.Cut(name, "[]."); cut {
		name = inList
	}
	for ; ; rank += perPart {
		bare := bareName(name)
		if r == roleTime && bare != "" && unitOf(name) == "ms" {
			bare = strings.TrimSuffix(bare, "ms")
		}
		if tier := slices.IndexFunc(synonyms[r], func(names string) bool { return slices.Contains(strings.Fields(names), bare) }); tier >= 0 {
			return rank + tier, true
		}
		if _, name, ok = strings.Cut(name, "."); !ok {
			return 0, false
		}
	}
}

func isUsualName(name string) bool {
	for r := roleTick; r < roles; r++ {
		if _, ok := r.rank(name); ok {
			return true
		}
	}
	return false
}

// parseColumns reads the value of --columns.
func parseColumns(text string) (wanted record, err error) {
	for item := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, column, ok := strings.Cut(item, "=")
		name, column = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(column)
		r := slices.Index(roleNames[:], name)
		switch {
		case !ok || column == "":
			return wanted, fmt.Errorf("--columns: expected role=column, such as x=pos_x, found %s", textio.Quote(item))
		case r < 1:
			return wanted, fmt.Errorf("--columns: unknown role %s; %s", textio.Quote(name), textio.Suggest(name, roleNames[1:]))
		}
		wanted[r] = column
	}
	if given := func(r role) bool { return wanted[r] != "" && wanted[r] != noColumn }; given(roleTick) && given(roleTime) {
		return wanted, fmt.Errorf("--columns: give %v or %v, not both", roleTick, roleTime)
	}
	return wanted, nil
}
