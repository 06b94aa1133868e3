package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/textio"
)

// Rule is what an audit checks a server's Enter and Leave rows against.
type Rule uint8

// The rules.
const (
	ByRadius     Rule = iota // visible within the enter radius, hidden past the leave radius, and either in between
	ByCells                  // visible exactly when the subject is in the ObservableRange
	AtMost                   // hidden past the leave radius; nothing has to be visible
	ByBox                    // visible in the cells that a box round the observer touches
	ByExpression             // visible when log.sees holds, and hidden when log.hides holds
)

func (r Rule) String() string {
	return [...]string{"radius", "cells", "at-most", "box", "expression"}[r]
}

// The keys of an AuditRule.
const (
	LogLeaves       Key = "log.leaves"
	LogSees         Key = "log.sees"
	LogHides        Key = "log.hides"
	LogReach        Key = "log.reach"
	LogCell         Key = "log.cell"
	LogOrigin       Key = "log.origin"
	LogBand         Key = "log.band"
	LogRanges       Key = "log.ranges"
	LogSeenWithin   Key = "log.seen_within"
	LogRangeColumn  Key = "log.range_column"
	LogInferPlayers Key = "log.infer_players"
	LogTolerance    Key = "log.tolerance"
)

// MaxExpressionBytes is the longest that log.sees or log.hides may be.
const MaxExpressionBytes = 4096

// AuditRule holds the settings that only an audit reads.
type AuditRule struct {
	Sees, Hides string // expressions
	ReachCm     int32  // no pair further apart passes Sees; 0 means no limit

	CellCm, OriginCm [2]int32 // in x and y; a zero CellCm means the grid's square cells
	BandCells        int32    // how many cells beyond its range an entered subject may stay

	Ranges, SeenWithin RangeTable // by observer, and by subject
	RangeColumn        string     // the column that holds an observer's range

	Leaves       bool // the server logs Leave rows
	InferPlayers bool // an entity does not have to observe until its first event as an observer
	ToleranceCm  int32

	// Obstacles holds the walls and blocks of a scenario that was given as a config, or is nil.
	// It is not in the table of settings.
	Obstacles *[]world.Obstacle
	// IgnoreLevel is set if the level only shapes the moves, and the server does not know of it.
	// It is not in the table of settings.
	IgnoreLevel bool
}

// EffectiveRule returns the rule that an audit uses. An expression replaces any other rule.
func (l Log) EffectiveRule() Rule {
	if l.Sees != "" || l.Hides != "" {
		return ByExpression
	}
	return l.Rule
}

// RangeTable gives some ids a range of their own, as in "hero=40,scout=60/66". The
// optional second number is the range at which a pair leaves.
type RangeTable string

// OwnRange is one entry of a RangeTable, in cells or in metres. Leave is at least Enter,
// or is 0 if it was not given.
type OwnRange struct{ Enter, Leave float64 }

// Entries returns the ranges by id.
func (t RangeTable) Entries() map[string]OwnRange {
	entries, _ := t.parse() // the table was checked when it was set
	return entries
}

func (t RangeTable) parse() (map[string]OwnRange, error) {
	entries := map[string]OwnRange{}
	for _, item := range splitList(string(t)) {
		i := strings.LastIndex(item, "=")
		first, second, hasLeave := strings.Cut(item[i+1:], "/")
		enter, enterOK := parseRange(first)
		leave, leaveOK := parseRange(second)
		if i < 1 || !enterOK || hasLeave && (!leaveOK || leave < enter) {
			return nil, fmt.Errorf("expected an id and its range, such as hero=40 or hero=40/44, found %s", textio.Quote(item))
		}
		entries[strings.TrimSpace(item[:i])] = OwnRange{enter, leave}
	}
	return entries, nil
}

func parseRange(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && 0 <= n && n <= geom.LimitCm/100
}

func rangeTable(at func(*Settings) *RangeTable) accessor {
	return accessor{
		get: func(s *Settings) string { return string(*at(s)) },
		set: func(s *Settings, text string) error {
			*at(s) = RangeTable(text)
			_, err := at(s).parse()
			return err
		},
		schemas: []JSONSchema{{Type: JSONObject}, {Type: JSONString}},
	}
}

// metresXY accepts one length for both axes, or two lengths, as in "32,16".
func metresXY(at func(*Settings) *[2]int32, minCm int32) accessor {
	format := func(cm [2]int32) string { return geom.FormatMetres(cm[0]) + "," + geom.FormatMetres(cm[1]) }
	return field(at, "metres in x and in y, such as 32,16", format, func(text string) (cm [2]int32, ok bool) {
		items := splitList(text)
		if len(items) == 1 {
			items = slices.Repeat(items, 2)
		}
		if len(items) != len(cm) {
			return cm, false
		}
		for i, item := range items {
			n, err := strconv.ParseFloat(item, 64)
			if cm[i], ok = geom.Cm(n); err != nil || !ok || cm[i] < minCm {
				return cm, false
			}
		}
		return cm, true
	}).withSchemas(JSONSchema{Type: JSONArray, Items: &JSONSchema{Type: JSONNumber}}, JSONSchema{Type: JSONNumber})
}

func expression(at func(*Settings) *string) accessor {
	same := func(s string) string { return s }
	expected := fmt.Sprintf("an expression within the limit of %d bytes", MaxExpressionBytes)
	return field(at, expected, same, func(s string) (string, bool) { return s, len(s) <= MaxExpressionBytes }).withSchemas(JSONSchema{Type: JSONString})
}

// AuditCellCm returns the size in x and y of the cells that an audit uses.
func (s Settings) AuditCellCm() [2]int32 {
	side := s.Engine.Ranges.CellCm
	return [2]int32{cmp.Or(s.Log.CellCm[0], side), cmp.Or(s.Log.CellCm[1], side)}
}

// AssignObstacles returns an Assignment of the walls and blocks that an audit judges sight by.
func AssignObstacles(obstacles []world.Obstacle) Assignment { return Assignment{obstacles: &obstacles} }
