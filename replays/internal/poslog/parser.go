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
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/timestamp"
	"aoiviz/replays/internal/varint"
)

// row is a parsed record.
type row struct {
	when   int64 // a tick; in a log with times, a timestamp.Clock's stamp until it is converted
	line   int
	pos    geom.Point
	id     int32 // an index into rowParser.ids; for an Enter or a Leave, the subject
	detail int32 // an index into rowParser.traits; for an Enter or a Leave, the observer's id
	order  int32 // keeps the sort stable
	kind   rowKind
	layer  document.Layer
	hasPos bool

	columns string // the packed values of the keptColumns
}

// rowParser parses the records of one file into rows. It is a [rowformat.Sink].
type rowParser struct {
	file      *rowformat.File
	mapping   mapping
	requested requestedColumns
	preview   *document.Preview
	settings  settings.Settings
	numbers   number.Format
	clock     *timestamp.Clock // nil if the log has ticks
	emit      func(*row) error

	ids    interner[string]
	values interner[propertyValue] // index 0 is "not given"
	traits interner[traits]        // index 0 gives no values

	columnNames interner[string]
	kept        []keptColumn
	keptSlots   int // how many slots keepColumns has given out

	// Scratch space, so that parsing a row allocates nothing.
	row        row
	packBuffer varint.Buffer
	rowValues  []propertyValue // by property

	// Caches. A log usually repeats the tick of the previous row, lists its entities in
	// the same order on each tick, and repeats each entity's traits.
	lastTickText string
	lastTick     int64
	lastID       int32
	nextID       []int32 // by id: the id that followed it last time
	lastTraits   []int32 // by id

	lastWhen       int64
	repeatedHeader int // the line of a repeated header, until the next row

	count       int
	has         document.Contents
	hasDespawns bool
	positions   positionSample
	newIDs      newIDCounter
	blanks      blankLabels

	skipped, unknownEvents, late rowCounter
	badPositions                 rowCounter // the skipped rows that look like position rows
	clockNote, restartNote       string
}

// newRowParser detects a file's format, and maps its columns to roles.
func newRowParser(name string, text *textio.Text, s settings.Settings) (*rowParser, error) {
	requested, err := parseRequestedColumns(s.Log.Columns)
	if err != nil {
		return nil, err
	}
	file, err := rowformat.Open(name, text, rowformat.Options{IsColumnName: isKnownColumnName, IsPairEvent: isPairEvent})
	if err != nil {
		return nil, err
	}
	m, err := mapColumns(file, requested, s.Log.Up)
	p := &rowParser{
		file: file, mapping: m, requested: requested, preview: newPreview(file.Columns()), settings: s,
		ids:       interner[string]{clone: strings.Clone},
		values:    interner[propertyValue]{clone: propertyValue.clone},
		rowValues: make([]propertyValue, len(properties)),
		blanks:    blankLabels{inTable: !file.Sparse},
	}
	if err != nil {
		return nil, p.columnsError(file.ColumnsPlace(), err)
	}
	p.numbers = detectNumbers(m[roleX], m[roleY], m[roleZ])
	if c := m[roleTime]; c != nil {
		p.clock = timestamp.NewClock(detectNumbers(c), unitOf(c.Name))
	}
	p.values.intern(propertyValue{})
	p.traits.intern(traits{})
	p.keepColumns()
	return p, nil
}

// detectNumbers returns the number format of some columns. It ignores nil columns.
func detectNumbers(columns ...*column) number.Format {
	var samples [][]string
	for _, c := range columns {
		if c != nil {
			samples = append(samples, c.Sample)
		}
	}
	return number.Detect(samples...)
}

// columnsError returns an error that the user can fix by choosing columns.
func (p *rowParser) columnsError(place textio.Place, err error) error {
	return &document.AmbiguousColumnsError{Preview: p.preview, Err: place.Errorf("%w", err)}
}

// readRows passes every row of the file to emit. A row is valid only during the call.
func (p *rowParser) readRows(emit func(*row) error) error {
	p.emit = emit
	if err := p.file.Read(p, p.recordSlots()); err != nil {
		return err
	}
	if err := p.mapping.checkRequested(p.file.Columns(), p.requested); err != nil {
		return p.columnsError(p.file.ColumnsPlace(), err)
	}
	return p.checkUsable()
}

func (p *rowParser) Skip(line int, cause string) { p.skipped.add(line, cause) }
func (p *rowParser) RepeatedHeader(line int)     { p.repeatedHeader = line }
func (p *rowParser) IsRowList(path string) bool  { return p.mapping.isRowList(path) }

func (p *rowParser) BindColumns(added []*column) {
	for _, c := range added {
		p.mapping.mapLateColumn(c, p.requested)
	}
	p.mapping.shareEntityRoles(p.file.Columns())
	p.keepColumns()
}

// AddEmptyList records that a tick was run, although its frame lists no entities.
func (p *rowParser) AddEmptyList(line int, rec record) error {
	rec = slices.Clone(rec)
	rec[roleEvent] = emptyFrame
	return p.Add(line, rec)
}

// Add parses a record and emits its row, or counts the record as skipped. A record that
// cannot be parsed is an error only if it exceeds a limit.
func (p *rowParser) Add(line int, rec record) error {
	r := &p.row
	*r = row{line: line}
	err := p.parse(rec[:len(roleNames)], r)
	if err == nil {
		err = p.newIDs.add(r, len(p.ids.values))
	}
	switch {
	case err == nil:
	case errors.Is(err, errTooFar), errors.Is(err, errTooManyEntities), errors.Is(err, textio.ErrLongName):
		return p.file.Place(line).Errorf("%w", err)
	default:
		p.Skip(line, err.Error())
		if looksLikePosition(rec) {
			p.badPositions.add(line, err.Error())
		}
		return nil
	}
	if p.repeatedHeader > 0 && p.count > 0 && r.when < p.lastWhen && p.restartNote == "" {
		p.restartNote = fmt.Sprintf("the header is repeated on line %d, and the time then goes back; if another run starts there, split the file", p.repeatedHeader)
	}
	p.lastWhen, p.repeatedHeader = r.when, 0
	if p.count++; r.hasPos {
		p.has.Positions = true
		p.positions.add(r.pos)
	}
	if p.kept != nil && r.kind.isEntity() {
		r.columns = p.packColumns(rec)
	}
	p.hasDespawns = p.hasDespawns || r.kind == kindDespawn
	return p.emit(r)
}

// looksLikePosition reports whether a record was meant as a position row, even if it cannot be parsed.
func looksLikePosition(rec record) bool {
	kind, known := parseEvent(rec[roleEvent])
	return known && kind == kindMove && (rec[roleX] != "" || rec[roleID] != "" && rec[roleObserver] == "" && rec[roleSubject] == "")
}

func (p *rowParser) parse(rec record, r *row) (err error) {
	if r.when, err = p.parseWhen(rec); err != nil {
		return err
	}
	if err := checkNameLengths(rec); err != nil {
		return err
	}
	var known bool
	if r.kind, known = parseEvent(rec[roleEvent]); r.kind.isPair() {
		p.parsePair(rec, r)
	}
	if !r.kind.isEntity() {
		return nil
	}

	r.hasPos = rec[roleX] != "" || rec[northRole(p.settings.Log.Up)] != ""
	switch {
	case !r.hasPos && !known:
		return fmt.Errorf("unknown event %s", textio.Quote(rec[roleEvent]))
	case rec[roleID] == "":
		return errors.New("no id")
	case r.hasPos || r.kind == kindMove:
		if r.pos, err = p.parsePosition(rec); err != nil {
			return err
		}
	}
	if err := p.parseEntity(rec, r); err != nil {
		return err
	}
	if !known {
		p.unknownEvents.add(r.line, "unknown event "+textio.Quote(rec[roleEvent]))
	}
	return nil
}

// parseEntity gives a row its id and its traits.
func (p *rowParser) parseEntity(rec record, r *row) error {
	if !slices.ContainsFunc(rec[firstPropertyRole:], func(text string) bool { return text != "" }) {
		r.id = p.internID(rec[roleID])
		return nil
	}
	if err := p.parseProperties(rec); err != nil {
		return err
	}
	r.id = p.internID(rec[roleID])
	last := p.lastTraits[r.id]
	p.resolveBlanks(&p.traits.values[last], r)
	r.detail = p.internTraits(last)
	p.lastTraits[r.id] = r.detail
	p.has.Players = p.has.Players || rec[rolePlayer] != ""
	p.has.Workers = p.has.Workers || rec[roleWorker] != ""
	return nil
}

// internID returns the index of an id. It first tries the id that nextID predicts,
// which saves a map lookup.
func (p *rowParser) internID(text string) int32 {
	if len(p.nextID) == 0 || p.ids.values[p.nextID[p.lastID]] != text {
		id := p.ids.intern(text)
		if int(id) == len(p.lastTraits) {
			p.lastTraits, p.nextID = append(p.lastTraits, 0), append(p.nextID, 0)
		}
		p.nextID[p.lastID] = id
	}
	p.lastID = p.nextID[p.lastID]
	return p.lastID
}

// parsePair parses an Enter or a Leave. The id column can stand for either the observer
// or the subject. A row that cannot be used still shows that its tick was run.
func (p *rowParser) parsePair(rec record, r *row) {
	observer, subject := cmp.Or(rec[roleObserver], rec[roleID]), cmp.Or(rec[roleSubject], rec[roleID])
	switch {
	case strings.EqualFold(rec[roleChannel], "combat"): // the mixed strategy repeats its events on this channel
	case observer == "" || subject == "" || rec[roleObserver] == "" && rec[roleSubject] == "":
		p.Skip(r.line, fmt.Sprintf("%s needs an observer and a subject; name them with --columns observer=COLUMN,subject=COLUMN", rec[roleEvent]))
	default:
		r.detail, r.id, r.layer = p.internID(observer), p.internID(subject), parseLayer(rec[roleLayer])
		p.has.Events[r.layer] = true
		return
	}
	r.kind = kindTickOnly
}

func (p *rowParser) parseWhen(rec record) (int64, error) {
	if p.clock != nil {
		stamp, ok := p.clock.Parse(rec[roleTime])
		return stamp, expect(ok, rec, roleTime, "seconds or a date-time")
	}
	if text := rec[roleTick]; text != p.lastTickText || text == "" {
		tick, ok := p.numbers.ParseInt(text)
		if !ok {
			return 0, expect(false, rec, roleTick, "a whole number (for seconds, use --columns time=…)")
		}
		if tick < -timestamp.MaxTick || tick > timestamp.MaxTick {
			return 0, expect(false, rec, roleTick, "within the tick limit of ±2^53")
		}
		p.lastTickText, p.lastTick = text, tick
	}
	return p.lastTick, nil
}

func (p *rowParser) parsePosition(rec record) (pos geom.Point, err error) {
	up := p.settings.Log.Up
	if pos.X, err = p.length(rec, roleX); err != nil {
		return pos, err
	}
	if pos.Y, err = p.length(rec, northRole(up)); err != nil {
		return pos, err
	}
	// Some exports write NaN for a missing height. The ground position is still valid.
	if z := rec[heightRole(up)]; z != "" && !strings.EqualFold(z, "nan") {
		pos.Z, err = p.length(rec, heightRole(up))
	}
	return pos, err
}

// length parses a field in the log's unit, and returns centimetres.
func (p *rowParser) length(rec record, r role) (int32, error) {
	if cm, ok := number.Centimetres(rec[r]); ok && p.settings.Log.Scale == 1 && !p.numbers.DecimalComma {
		return cm, nil
	}
	n, ok := p.numbers.Parse(rec[r])
	if !ok {
		return 0, expect(false, rec, r, "a finite number")
	}
	cm, ok := geom.Cm(n * p.settings.Log.Scale)
	if !ok {
		return 0, fmt.Errorf("%v is %s, %w", r, textio.Quote(rec[r]), errTooFar)
	}
	return cm, nil
}

// expect returns nil if ok, and otherwise an error that says what the field should have been.
func expect(ok bool, rec record, r role, expected string) error {
	switch {
	case ok:
		return nil
	case rec[r] == "":
		return fmt.Errorf("no %v", r)
	}
	return fmt.Errorf("%v is %s, not %s", r, textio.Quote(rec[r]), expected)
}

// checkUsable returns an error if no row could be used, or if the log has position rows
// and none of them could be parsed.
func (p *rowParser) checkUsable() error {
	unreadable := func(rejected *rowCounter, moreAdvice string) error {
		return p.columnsError(p.file.Place(rejected.lines[0]), fmt.Errorf(
			"no position row can be read with columns %v: %s; name the right ones with --columns ROLE=COLUMN,…%s", p.mapping, rejected.cause, moreAdvice))
	}
	switch {
	case p.has.Positions, p.has.AnyEvents() && (p.badPositions.count == 0 || p.requested[roleX] == document.NoColumn):
		return nil
	case p.has.AnyEvents():
		return unreadable(&p.badPositions, fmt.Sprintf(", or pass --columns %v=%s to audit only the events", roleX, document.NoColumn))
	case p.skipped.count > 0:
		return unreadable(&p.skipped, "")
	}
	return p.file.Place(0).Errorf("there are no position rows")
}

// resolveTicks returns a function that converts a row's when to its tick. It needs the
// when of every row.
func (p *rowParser) resolveTicks(stamps iter.Seq[int64]) (tickOf func(int64) int64, err error) {
	if p.clock == nil {
		return func(tick int64) int64 { return tick }, nil
	}
	tickOf, p.clockNote, err = p.clock.Resolve(stamps, p.settings.Engine.Rate)
	return tickOf, err
}
