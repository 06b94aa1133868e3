package poslog

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/replays/internal/input"
	"aoiviz/replays/settings"
)

// maxTick keeps a tick exact in JSON, and the gap between any two in an int64.
const maxTick = 1 << 53

// event is what a row reports.
type event uint8

const (
	eventMove event = iota
	eventSpawn
	eventDespawn
	eventTeleport
	eventNone // an enter, a leave or an empty frame: only that the tick was run
)

const emptyFrame = "(empty frame)"

func parseEvent(text string) (event, bool) {
	switch strings.ToLower(text) {
	case "", "move", "moved", "pos", "position", "update":
		return eventMove, true
	case "spawn", "spawned":
		return eventSpawn, true
	case "despawn", "despawned":
		return eventDespawn, true
	case "teleport", "teleported":
		return eventTeleport, true
	case "enter", "leave", "reward", "resync", emptyFrame:
		return eventNone, true
	}
	return eventMove, false
}

// row is a record, parsed. It is small because all are kept.
type row struct {
	when   int64 // a tick; for a log with times, a stamp until they are settled
	pos    geom.Point
	id     int32 // index in rows.ids
	traits int32 // index in rows.traits
	event  event
	placed bool // pos is given
}

func byWhen(a, b row) int { return cmp.Compare(a.when, b.when) }

// rows collects a file's records.
type rows struct {
	file     string
	mapping  *mapping
	settings settings.Settings
	numbers  numbers
	clock    *clock // nil if the log has ticks

	all    []row
	ids    interned[string]
	traits interned[traits]
	placed bool // some row has a position

	skipped, strange tally
	clockNote        string
}

func newRows(file string, m *mapping, s settings.Settings) *rows {
	r := &rows{file: file, mapping: m, settings: s, numbers: sniffNumbers(m[roleX], m[roleY], m[roleZ])}
	if c := m[roleTime]; c != nil {
		r.clock = newClock(sniffNumbers(c), unitOf(c.name))
	}
	return r
}

func (r *rows) skip(line int, cause string) { r.skipped.add(line, cause) }

var errTooFar = errors.New("past the coordinate limit of ±10,000 km; if the unit is not the metre, pass --set log.scale")

// add keeps a record, or counts it as skipped. Only a broken limit is an error.
func (r *rows) add(line int, rec *record) error {
	parsed, err := r.parse(rec)
	switch {
	case errors.Is(err, errTooFar):
		return input.Place{File: r.file, Line: line}.Errorf("%w", err)
	case err != nil:
		r.skip(line, err.Error())
		return nil
	}
	if _, known := parseEvent(rec[roleEvent]); !known {
		r.strange.add(line, "event "+input.Quote(rec[roleEvent]))
	}
	r.all, r.placed = append(r.all, parsed), r.placed || parsed.placed
	return nil
}

func (r *rows) parse(rec *record) (parsed row, err error) {
	if parsed.when, err = r.when(rec); err != nil {
		return parsed, err
	}
	var known bool
	if parsed.event, known = parseEvent(rec[roleEvent]); parsed.event == eventNone {
		return parsed, nil
	}

	up := r.settings.Log.Up
	parsed.placed = rec[roleX] != "" || rec[north(up)] != ""
	switch {
	case !parsed.placed && !known:
		return parsed, fmt.Errorf("about something else: event %s", input.Quote(rec[roleEvent]))
	case rec[roleID] == "":
		return parsed, errors.New("no id")
	case parsed.placed || parsed.event == eventMove:
		if parsed.pos, err = r.position(rec); err != nil {
			return parsed, err
		}
	}
	t, err := r.parseTraits(rec)
	if err != nil {
		return parsed, err
	}
	parsed.id, parsed.traits = r.ids.of(rec[roleID], strings.Clone), r.traits.of(t, traits.clone)
	return parsed, nil
}

func (r *rows) when(rec *record) (int64, error) {
	if r.clock != nil {
		stamp, ok := r.clock.parse(rec[roleTime])
		return stamp, unless(ok, rec, roleTime, "seconds or a date-time")
	}
	tick, ok := r.numbers.whole(rec[roleTick])
	return tick, unless(ok && -maxTick <= tick && tick <= maxTick, rec, roleTick, "a whole number (for seconds, use --columns time=…)")
}

func (r *rows) position(rec *record) (p geom.Point, err error) {
	up := r.settings.Log.Up
	if p.X, err = r.length(rec, roleX); err != nil {
		return p, err
	}
	if p.Y, err = r.length(rec, north(up)); err != nil {
		return p, err
	}
	// Exports write NaN for a height that they lack, and the ground still holds.
	if z := rec[height(up)]; z != "" && !strings.EqualFold(z, "nan") {
		p.Z, err = r.length(rec, height(up))
	}
	return p, err
}

func (r *rows) length(rec *record, of role) (int32, error) {
	n, ok := r.numbers.parse(rec[of])
	if !ok {
		return 0, unless(ok, rec, of, "a finite number")
	}
	cm, ok := geom.Cm(n * r.settings.Log.Scale)
	if !ok {
		return 0, fmt.Errorf("%v is %s, %w", of, input.Quote(rec[of]), errTooFar)
	}
	return cm, nil
}

// unless describes a field that is not as expected.
func unless(ok bool, rec *record, of role, expected string) error {
	switch {
	case ok:
		return nil
	case rec[of] == "":
		return fmt.Errorf("no %v", of)
	}
	return fmt.Errorf("%v is %s, not %s", of, input.Quote(rec[of]), expected)
}

// finish gives every row its tick.
func (r *rows) finish() (err error) {
	switch whole := (input.Place{File: r.file}); {
	case !r.placed && r.skipped.count > 0:
		return input.Place{File: r.file, Line: r.skipped.lines[0]}.Errorf(
			"no position row can be read with columns %v: %s", r.mapping, r.skipped.cause)
	case !r.placed:
		return whole.Errorf("there are no position rows")
	case r.clock != nil:
		if r.clockNote, err = r.clock.settle(r.all, r.settings.Engine.Rate); err != nil {
			return whole.Errorf("%w", err)
		}
	}
	return nil
}

// interned numbers the distinct values of something.
type interned[T comparable] struct {
	values []T
	index  map[T]int32
}

// of returns the number of v. Clone parts a new value from the line that it is in.
func (in *interned[T]) of(v T, clone func(T) T) int32 {
	i, ok := in.index[v]
	if !ok {
		if in.index == nil {
			in.index = map[T]int32{}
		}
		v, i = clone(v), int32(min(len(in.values), math.MaxInt32))
		in.values, in.index[v] = append(in.values, v), i
	}
	return i
}
