// Package settings declares every setting once. Scenarios, --config, --set,
// the window's panel, the JSON Schema and the manual all use that one table.
package settings

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/textio"
)

// Settings is the whole configuration of a run.
type Settings struct {
	Ticks  int // 0 means the file's own length
	Engine engine.Config
	Level  Level
	Log    Log

	// Given lists the settings that have been assigned, even if only to their defaults.
	Given []Key

	optional []string // names of fields; With copies them to Engine, as they may be named before the fields are
}

// Level says where Engine.Mesh comes from.
type Level struct {
	File  string
	Up    Axis
	Scale float64  // metres per unit of the file
	Solid []string // names of a tile map's layers

	Key  Key          // the name under which File was given
	From textio.Place // where File was named; a relative File starts from that file's folder
}

// Log says how to read a position log.
type Log struct {
	Scale   float64 // metres per unit of the file, or ScaleAuto
	Up      Axis
	Vanish  int    // ticks with no row after which an entity is removed, or VanishAuto or VanishNever
	Columns string // role=column, …
	Lag     int    // ticks

	Patterns   []Pattern
	Events     []EventWord
	TimeFormat string // a Go layout, or ""

	// KeepColumns makes the log keep every column of its entities' rows, for expressions.
	// It has no key of its own: whatever needs the columns sets it before the log is read.
	KeepColumns bool

	Rule          Rule
	Grace         int // ticks
	DespawnLeaves bool
	AuditRule
}

// Special values of Log.Vanish, which says when an entity with no despawn row is removed.
const (
	VanishAuto  = -1 // after its last row, if the file has no despawn rows
	VanishNever = -2
)

// Axis is the coordinate of a file that points up.
type Axis uint8

// The axes.
const (
	UpZ Axis = iota
	UpY
)

func (a Axis) String() string { return [...]string{"z", "y"}[a] }

// Default returns the settings of a file that gives none. They have no memory
// limit; a caller that runs them sets Engine.MemoryBytes.
func Default() Settings {
	return Settings{Engine: engine.DefaultConfig(), Level: Level{Up: UpY, Scale: 1}, Log: Log{Vanish: VanishAuto, Lag: 2, Grace: 2, AuditRule: AuditRule{Leaves: true}}}
}

// Assignment is one value for one setting, and where it came from.
type Assignment struct {
	Key   Key
	Value string
	from  textio.Place

	obstacles *[]world.Obstacle // if set, there is no Key; see AssignObstacles
}

// Assign returns an Assignment. An error about it names origin, which is a flag, for example.
func Assign(origin string, key Key, value string) Assignment {
	return Assignment{Key: key, Value: value, from: textio.Place{File: origin}}
}

// Origin returns the file or the flag that the Assignment came from.
func (a Assignment) Origin() string { return a.from.File }

// With returns s with the assignments applied in order. Conflicts between settings
// are checked only at the end, so aoi.enter may be raised before aoi.leave.
func (s Settings) With(assignments ...Assignment) (Settings, error) {
	for _, a := range assignments {
		if a.obstacles != nil {
			s.Log.Obstacles = a.obstacles
			continue
		}
		setting, ok := Lookup(a.Key)
		if name, oneField := strings.CutPrefix(string(a.Key), string(Schema)+"."); oneField {
			setting.set = func(s *Settings, audience string) error { return setField(s, name, audience) }
		} else if !ok {
			return s, a.from.Errorf("unknown setting %s; %s", textio.Quote(string(a.Key)), textio.Suggest(string(a.Key), keys()))
		}
		if err := setting.set(&s, a.Value); err != nil {
			return s, a.from.Errorf("%s: %w", a.Key, err)
		}
		if !slices.Contains(s.Given, setting.Key) {
			s.Given = append(slices.Clip(s.Given), setting.Key)
		}
		if setting.Key == LevelFile && a.Value != "" {
			s.Level.Key, s.Level.From = a.Key, a.from
		}
	}
	s.markOptionalFields()
	s.Log.KeepColumns = s.Log.KeepColumns || s.Log.EffectiveRule() == ByExpression || s.Log.RangeColumn != ""
	involved, err := s.conflict()
	for _, a := range slices.Backward(assignments) {
		if slices.Contains(involved, a.Key) {
			return s, a.from.Errorf("%w", err)
		}
	}
	return s, err
}

// conflict returns the keys of settings that contradict each other, and an error that says how.
func (s Settings) conflict() ([]Key, error) {
	r, radii := s.Engine.Ranges, s.Engine.Interest
	if radii.LeaveCm < radii.EnterCm {
		return []Key{Enter, Leave}, fmt.Errorf("%s (%s) is below %s (%s); raise the leave radius or lower the enter radius",
			Leave, geom.FormatMetres(radii.LeaveCm), Enter, geom.FormatMetres(radii.EnterCm))
	}
	if cells := s.Engine.Rule().Cells(0); cells > maxRange {
		return []Key{Cell, Leave, Range}, fmt.Errorf("%s spans %d cells, past the range limit of %d; raise %s", Leave, cells, maxRange, Cell)
	}
	if s.Log.Rule == ByExpression && s.Log.Sees == "" && s.Log.Hides == "" {
		return []Key{LogRule, LogSees, LogHides}, fmt.Errorf("%s is %s, but there is no expression; set %s", LogRule, ByExpression, LogSees)
	}
	if len(r.Order) > 0 && slices.Max(r.Order) >= r.Workers {
		return []Key{Schedule, Workers}, fmt.Errorf("%s names worker %d, but with %s at %d the last is %d",
			Schedule, slices.Max(r.Order), Workers, r.Workers, r.Workers-1)
	}
	for _, name := range s.optional {
		if radii.Fields.Index(name) < 0 {
			known := radii.Fields.Names(1<<len(radii.Fields) - 1)
			return []Key{Optional, Schema}, fmt.Errorf("%s: there is no field %s; %s", Optional, textio.Quote(name), textio.Suggest(name, known))
		}
	}
	return nil, nil
}

// Warnings describes settings that are allowed, but will give wrong results.
func (s Settings) Warnings() []string {
	if rule := s.Log.EffectiveRule(); rule != ByRadius && rule != AtMost {
		return nil // the range is not meant to cover the leave radius
	}
	auto := s.Engine
	auto.Ranges.RangeCells = ranges.AutoRange
	if have, need := s.Engine.Rule().Cells(0), auto.Rule().Cells(0); have < need {
		return []string{fmt.Sprintf("%s %d cannot cover the leave radius of %s m, so players will miss things; use %d or auto",
			Range, have, geom.FormatMetres(auto.Interest.LeaveCm), need)}
	}
	return nil
}
