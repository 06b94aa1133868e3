package poslog

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// maxTick keeps a tick exact in JSON, and the gap between any two in an int64.
const maxTick = 1 << 53

// row is a record, parsed.
type row struct {
	when   int64 // a tick; for a log with times, a stamp until they are settled
	line   int
	pos    geom.Point
	id     int32 // in rows.ids; the subject, of a pair
	detail int32 // in rows.traits; or the observer, of a pair
	order  int32 // while it is being sorted
	event  Event
	layer  document.Layer
	placed bool // pos is given
}

// rows parses a file's records, and passes them on.
type rows struct {
	lines    *lines
	mapping  *mapping
	wanted   record // by --columns
	preview  *document.Preview
	settings settings.Settings
	numbers  numbers
	clock    *clock // nil if the log has ticks
	sink     func(*row) error

	parsed row // so that passing it on allocates nothing
	ids    interned[string]
	traits interned[traits] // the first says nothing
	latest []int32          // by id: its last traits, which are most likely its next

	tickText string // of the last row
	tick     int64
	lastID   int32
	follows  []int32 // by id: the one that came next last time, as it will if ticks list them alike

	previous int64 // the last row's when
	heading  int   // the line of a repeated header, until the next row

	count    int
	has      document.Contents
	despawns bool
	spread   spread
	intake   intake
	blanks   blanks

	skipped, strange, late tally
	misplaced              tally // those of skipped that were meant as positions
	clockNote, restarted   string
}

func newRows(l *lines, m *mapping, s settings.Settings, preview *document.Preview) *rows {
	r := &rows{lines: l, mapping: m, preview: preview, settings: s, numbers: sniffNumbers(m[roleX], m[roleY], m[roleZ])}
	if c := m[roleTime]; c != nil {
		r.clock = newClock(sniffNumbers(c), unitOf(c.name))
	}
	r.traits.of(traits{}, traits.clone)
	return r
}

func (r *rows) skip(line int, cause string) { r.skipped.add(line, cause) }

// add passes a record on, or counts it as skipped. Only a broken limit is an error.
func (r *rows) add(line int, rec *record) error {
	r.parsed = row{line: line}
	err := r.parse(rec, &r.parsed)
	if err == nil {
		err = r.intake.add(&r.parsed, len(r.ids.values))
	}
	switch {
	case err == nil:
	case errors.Is(err, errTooFar), errors.Is(err, errTooMany), errors.Is(err, textio.ErrLongName):
		return textio.Place{File: r.lines.file, Line: line}.Errorf("%w", err)
	default:
		r.skip(line, err.Error())
		if isPosition(rec) {
			r.misplaced.add(line, err.Error())
		}
		return nil
	}
	if r.heading > 0 && r.count > 0 && r.parsed.when < r.previous && r.restarted == "" {
		r.restarted = fmt.Sprintf("the header comes again on line %d, and time then goes back; if another run starts there, split the file", r.heading)
	}
	r.previous, r.heading = r.parsed.when, 0
	if r.count++; r.parsed.placed {
		r.has.Positions = true
		r.spread.add(r.parsed.pos)
	}
	r.despawns = r.despawns || r.parsed.event == Despawn
	return r.sink(&r.parsed)
}

// isPosition reports whether a record looks meant as one, though it may not be readable.
func isPosition(rec *record) bool {
	event, known := parseEvent(rec[roleEvent])
	return known && event == eventMove && (rec[roleX] != "" || rec[roleID] != "" && rec[roleObserver] == "" && rec[roleSubject] == "")
}

func (r *rows) parse(rec *record, parsed *row) (err error) {
	if parsed.when, err = r.when(rec); err != nil {
		return err
	}
	if err := checkNames(rec); err != nil {
		return err
	}
	var known bool
	if parsed.event, known = parseEvent(rec[roleEvent]); parsed.event.ofPair() {
		r.pair(rec, parsed)
	}
	if !parsed.event.ofEntity() {
		return nil
	}

	parsed.placed = rec[roleX] != "" || rec[north(r.settings.Log.Up)] != ""
	switch {
	case !parsed.placed && !known:
		return fmt.Errorf("about something else: event %s", textio.Quote(rec[roleEvent]))
	case rec[roleID] == "":
		return errors.New("no id")
	case parsed.placed || parsed.event == eventMove:
		if parsed.pos, err = r.position(rec); err != nil {
			return err
		}
	}
	if err := r.identify(rec, parsed); err != nil {
		return err
	}
	if !known {
		r.strange.add(parsed.line, "event "+textio.Quote(rec[roleEvent]))
	}
	return nil
}

// identify gives a row its id and its traits.
func (r *rows) identify(rec *record, parsed *row) error {
	if !slices.ContainsFunc(rec[rolePlayer:roleInstance+1], func(text string) bool { return text != "" }) {
		parsed.id = r.id(rec[roleID])
		return nil
	}
	t, err := r.parseTraits(rec)
	if err != nil {
		return err
	}
	parsed.id = r.id(rec[roleID])
	r.blanks.read(&t, &r.traits.values[r.latest[parsed.id]], parsed)
	if t != r.traits.values[r.latest[parsed.id]] {
		r.latest[parsed.id] = r.traits.of(t, traits.clone)
	}
	parsed.detail, r.has.Players, r.has.Workers = r.latest[parsed.id], r.has.Players || t.hasPlayer, r.has.Workers || t.assigned
	return nil
}

func (r *rows) id(text string) int32 {
	if len(r.follows) == 0 || r.ids.values[r.follows[r.lastID]] != text {
		id := r.ids.of(text, strings.Clone)
		if int(id) == len(r.latest) {
			r.latest, r.follows = append(r.latest, 0), append(r.follows, 0)
		}
		r.follows[r.lastID] = id
	}
	r.lastID = r.follows[r.lastID]
	return r.lastID
}

// pair reads an Enter or a Leave. In a table, the id column may stand for either
// side. One that cannot be read still shows that its tick was run.
func (r *rows) pair(rec *record, parsed *row) {
	observer, subject := cmp.Or(rec[roleObserver], rec[roleID]), cmp.Or(rec[roleSubject], rec[roleID])
	switch {
	case strings.EqualFold(rec[roleChannel], "combat"): // the same moves over again, under mixed
	case observer == "" || subject == "" || rec[roleObserver] == "" && rec[roleSubject] == "":
		r.skip(parsed.line, fmt.Sprintf("%s needs an observer and a subject; name them with --columns observer=COLUMN,subject=COLUMN", rec[roleEvent]))
	default:
		parsed.detail, parsed.id, parsed.layer = r.id(observer), r.id(subject), parseLayer(rec[roleLayer])
		r.has.Events[parsed.layer] = true
		return
	}
	parsed.event = eventNone
}

func (r *rows) when(rec *record) (int64, error) {
	if r.clock != nil {
		stamp, ok := r.clock.parse(rec[roleTime])
		return stamp, unless(ok, rec, roleTime, "seconds or a date-time")
	}
	if text := rec[roleTick]; text != r.tickText || text == "" {
		tick, ok := r.numbers.whole(text)
		if ok && (tick < -maxTick || tick > maxTick) {
			return 0, unless(false, rec, roleTick, "within the tick limit of ±2^53")
		}
		if !ok {
			return 0, unless(false, rec, roleTick, "a whole number (for seconds, use --columns time=…)")
		}
		r.tickText, r.tick = text, tick
	}
	return r.tick, nil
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
	if cm, ok := centimetres(rec[of]); ok && r.settings.Log.Scale == 1 && !r.numbers.decimalComma {
		return cm, nil
	}
	n, ok := r.numbers.parse(rec[of])
	if !ok {
		return 0, unless(ok, rec, of, "a finite number")
	}
	cm, ok := geom.Cm(n * r.settings.Log.Scale)
	if !ok {
		return 0, fmt.Errorf("%v is %s, %w", of, textio.Quote(rec[of]), errTooFar)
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
	return fmt.Errorf("%v is %s, not %s", of, textio.Quote(rec[of]), expected)
}

// usable returns an error if no row was of any use, or none of those that were meant as positions.
func (r *rows) usable() error {
	unclear := func(rejected *tally, otherwise string) error {
		return &document.AmbiguousColumnsError{Preview: r.preview, Err: textio.Place{File: r.lines.file, Line: rejected.lines[0]}.Errorf(
			"no position row can be read with columns %v: %s; name the right ones with --columns ROLE=COLUMN,…%s", r.mapping, rejected.cause, otherwise)}
	}
	switch {
	case r.has.Positions, r.has.AnyEvents() && (r.misplaced.count == 0 || r.wanted[roleX] == noColumn):
		return nil
	case r.has.AnyEvents():
		return unclear(&r.misplaced, fmt.Sprintf(", or pass --columns %v=%s to audit the events alone", roleX, noColumn))
	case r.skipped.count > 0:
		return unclear(&r.skipped, "")
	}
	return textio.Place{File: r.lines.file}.Errorf("there are no position rows")
}

// settle returns the way from a row's when to its tick, given them all.
func (r *rows) settle(stamps iter.Seq[int64]) (tickOf func(int64) int64, err error) {
	if r.clock == nil {
		return func(tick int64) int64 { return tick }, nil
	}
	tickOf, r.clockNote, err = r.clock.settle(stamps, r.settings.Engine.Rate)
	return tickOf, err
}
