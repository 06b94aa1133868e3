package poslog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/linestore"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/rowspool"
	"aoiviz/replays/internal/poslog/timestamp"
	"aoiviz/replays/internal/varint"
)

type (
	column = rowformat.Column
	row    = rowspool.Row
	// record is the text of one row, indexed by role.
	record = rowformat.Record
)

// rowParser parses the records of one file into rows. It is a [rowformat.Sink].
type rowParser struct {
	*logState
	source logFile
	index  int32            // in logState.files
	file   *rowformat.File  // nil once the whole file is read
	lines  *linestore.Store // nil for Parquet
	emit   func(*row) error

	mapping      role.Mapping
	requested    role.Requested
	preview      *document.Preview
	numbers      number.Format
	scales       []float64         // by role: the metres in one unit
	times        *timestamp.Parser // nil if the log is read by its ticks
	tickTimes    *timestamp.Parser // nil unless the log is read by its ticks, and has times too
	tickTimeSlot int
	kept         []keptColumn
	keptSlots    int // how many slots keepColumns has given out

	// Scratch space, so that parsing a row allocates nothing.
	row         row
	rowValues   []propertyValue // by property
	tupleRecord record
	packBuffer  varint.Buffer

	lastTickText   string // a cache, because a row usually repeats the tick of the previous row
	lastTick       int64
	lastWhen       int64
	repeatedHeader int // the line of a repeated header, until the next row

	rows              int
	lastLine          int               // where Hooks.MaxRows has ended the read, or 0
	own               document.Contents // of this file
	blanks            blankLabels
	seesWithPositions bool // a position row has had a set

	skipped, late, badValues rowCounter
	badPositions             rowCounter // the skipped rows that look like position rows
	unknownWords             rowkind.WordCounter
	unused                   unusedLines
	restartNote              string
	foundRequested           []bool   // by role: the file has the column that --columns names; set by release
	finalNotes               []string // set when file becomes nil
}

func (p *rowParser) name() string { return p.source.name }

// errEnoughRows makes readRows act as if the file had ended.
var errEnoughRows = errors.New("enough rows have been read")

// readRows passes every row of the file to emit. A row is valid only during the call.
func (p *rowParser) readRows(emit func(*row) error) error {
	p.emit = emit
	if err := p.file.Read(p, p.recordSlots()); err != nil && !errors.Is(err, errEnoughRows) {
		return err
	}
	if p.lines != nil {
		if err := p.lines.Finish(); err != nil {
			return err
		}
	}
	if !p.isMerged && !p.file.HasPatterns() {
		if err := p.mapping.CheckRequested(p.file.Columns(), p.requested); err != nil {
			return p.columnsError(p.file.ColumnsPlace(), err)
		}
	}
	return p.checkUsable()
}

// readLines yields the lines that readRows has read. After an early end, the line store has part of a further line.
func (p *rowParser) readLines(yield func(int, string) bool) {
	for number, text := range p.lines.All {
		if !yield(number, text) || number == p.lastLine {
			return
		}
	}
}

// release frees the buffers and samples of a file that has been read, because a log may have 1,000 files.
func (p *rowParser) release() {
	p.finalNotes = p.notes()
	for _, name := range p.requested {
		_, err := role.FindColumn(p.file.Columns(), name)
		p.foundRequested = append(p.foundRequested, err == nil)
	}
	p.file, p.mapping, p.kept, p.times, p.tupleRecord, p.lastTickText, p.unused.sample = nil, nil, nil, nil, nil, "", nil
	clear(p.rowValues)
}

func (p *rowParser) Unused(line int, text string) { p.unused.add(p.source.place(line).Line, text) }
func (p *rowParser) Skip(line int, cause string)  { p.skipped.add(line, cause) }
func (p *rowParser) RepeatedHeader(line int)      { p.repeatedHeader = line }
func (p *rowParser) IsRowList(path string) bool   { return p.mapping.IsRowList(path) }

func (p *rowParser) BindColumns(added []*column) {
	for _, c := range added {
		p.mapping.MapLateColumn(c, p.requested)
	}
	p.scales = p.mapping.Scales(p.settings.Log.Scale)
	p.mapping.ShareEntityRoles(p.file.Columns())
	p.keepColumns()
}

// AddEmptyList records that a tick was run, although its frame lists no entities.
func (p *rowParser) AddEmptyList(line int, rec record) error {
	rec = slices.Clone(rec)
	rec[role.Event] = rowkind.EmptyFrame
	return p.Add(line, rec)
}

// Add parses a record and emits its rows. A position row that also gives a set has two.
func (p *rowParser) Add(line int, rec record) error {
	if p.isSeesRow(rec) {
		p.row = row{Line: line, File: p.index}
		if err := p.accept(p.parseSees(rec, &p.row), nil); err != nil {
			return err
		}
		if kind, _ := p.events.Parse(rec[role.Event]); kind == rowkind.Move && !hasPosition(rec) {
			return nil
		}
	}
	p.row = row{Line: line, File: p.index}
	return p.accept(p.parse(rec, &p.row), rec)
}

// accept emits p.row, or counts the row as skipped if parsing it has failed. In a file, a
// row that exceeds a limit is an error instead. A stream goes on, because it cannot be read again.
func (p *rowParser) accept(err error, rec record) error {
	r := &p.row
	if err == nil {
		err = p.newIDs.add(r, len(p.ids.values))
	}
	switch {
	case err == nil:
	case isPastLimit(err) && !p.isStream, errors.Is(err, errMismatchedTimes):
		return p.source.place(r.Line).Errorf("%w", err)
	default:
		p.Skip(r.Line, err.Error())
		if rec != nil && p.looksLikePosition(rec) {
			p.badPositions.add(r.Line, err.Error())
		}
		return nil
	}
	if p.repeatedHeader > 0 && p.rows > 0 && r.When < p.lastWhen && p.restartNote == "" {
		p.restartNote = fmt.Sprintf("the header is repeated on line %d, and the time then goes back; if another run starts there, split the file",
			p.source.place(p.repeatedHeader).Line)
	}
	p.lastWhen, p.repeatedHeader = r.When, 0
	if p.count, p.rows = p.count+1, p.rows+1; r.HasPos {
		p.own.Positions = true
		p.positions.add(r.Pos)
	}
	if p.own != p.has {
		p.has = p.has.With(p.own)
	}
	if p.kept != nil && r.Kind.IsEntity() {
		r.Payload = p.packColumns(rec)
	}
	p.hasDespawns = p.hasDespawns || r.Kind == rowkind.Despawn
	return p.emit(r)
}

func hasPosition(rec record) bool { return rec[role.X] != "" || rec[role.Position] != "" }

// looksLikePosition reports whether a record was meant as a position row, even if it cannot be parsed.
func (p *rowParser) looksLikePosition(rec record) bool {
	kind, known := p.events.Parse(rec[role.Event])
	return known && kind == rowkind.Move && (hasPosition(rec) || rec[role.ID] != "" && rec[role.Observer] == "" && rec[role.Subject] == "")
}

func (p *rowParser) parse(rec record, r *row) (err error) {
	if r.When, err = p.parseWhen(rec); err != nil {
		return err
	}
	rec = rec[:len(role.Names)]
	if err := checkNameLengths(rec); err != nil {
		return err
	}
	var known bool
	if r.Kind, known = p.events.Parse(rec[role.Event]); r.Kind.IsPair() {
		p.parsePair(rec, r)
	}
	if !known {
		p.unknownWords.Add(rec[role.Event])
	}
	if !r.Kind.IsEntity() {
		return nil
	}

	if rec[role.Position] != "" && rec[role.X] == "" {
		if rec, err = p.splitPosition(rec); err != nil {
			return err
		}
	}
	r.HasPos = rec[role.X] != "" || rec[role.North(p.settings.Log.Up)] != ""
	switch {
	case !r.HasPos && !known:
		return fmt.Errorf("unknown event %s", textio.Quote(rec[role.Event]))
	case rec[role.ID] == "":
		return errors.New("no id")
	case r.HasPos || r.Kind == rowkind.Move:
		if r.Pos, err = p.parsePosition(rec); err != nil {
			return err
		}
	}
	return p.parseEntity(rec, r)
}

// parseEntity gives a row its id and its traits.
func (p *rowParser) parseEntity(rec record, r *row) error {
	if !slices.ContainsFunc(rec[role.FirstProperty:], func(text string) bool { return text != "" }) {
		r.ID = p.internID(rec[role.ID])
		return nil
	}
	if err := p.parseProperties(rec); err != nil {
		return err
	}
	r.ID = p.internID(rec[role.ID])
	last := p.lastTraits[r.ID]
	p.resolveBlanks(&p.traits.values[last], r)
	r.Detail = p.internTraits(last)
	p.lastTraits[r.ID] = r.Detail
	p.own.Players = p.own.Players || rec[role.Player] != ""
	p.own.Workers = p.own.Workers || rec[role.Worker] != ""
	return nil
}

// parsePair parses an Enter or a Leave. The id column can stand for either the observer
// or the subject. A row that cannot be used still shows that its tick was run.
func (p *rowParser) parsePair(rec record, r *row) {
	observer, subject := cmp.Or(rec[role.Observer], rec[role.ID]), cmp.Or(rec[role.Subject], rec[role.ID])
	switch {
	case strings.EqualFold(rec[role.Channel], "combat"): // the mixed strategy repeats its events on this channel
	case observer == "" || subject == "" || rec[role.Observer] == "" && rec[role.Subject] == "":
		p.Skip(r.Line, fmt.Sprintf("%s needs an observer and a subject; name them with --columns observer=COLUMN,subject=COLUMN", rec[role.Event]))
	default:
		r.Detail, r.ID, r.Layer = p.internID(observer), p.internID(subject), rowkind.ParseLayer(rec[role.Layer])
		p.own.Events[r.Layer] = true
		return
	}
	r.Kind = rowkind.TickOnly
}

var errMismatchedTimes = errors.New("one file has date-times and another has seconds that are not Unix times, so the files cannot be merged; write their times in the same way")

func (p *rowParser) parseWhen(rec record) (int64, error) {
	if p.times != nil {
		stamp, ok := p.times.Parse(rec[role.Time])
		if ok && p.times.Mismatched() {
			return 0, errMismatchedTimes
		}
		return stamp, expect(ok, rec, role.Time, "seconds or a date-time")
	}
	if text := rec[role.Tick]; text != p.lastTickText || text == "" {
		tick, ok := p.numbers.ParseInt(text)
		if !ok {
			return 0, expect(false, rec, role.Tick, "a whole number (for seconds, use --columns time=…)")
		}
		if tick < -timestamp.MaxTick || tick > timestamp.MaxTick {
			return 0, expect(false, rec, role.Tick, "within the tick limit of ±2^53")
		}
		p.lastTickText, p.lastTick = text, tick
		p.noteTickTime(world.Tick(tick), rec)
	}
	return p.lastTick, nil
}

func (p *rowParser) parsePosition(rec record) (pos geom.Point, err error) {
	up := p.settings.Log.Up
	if pos.X, err = p.length(rec, role.X); err != nil {
		return pos, err
	}
	if pos.Y, err = p.length(rec, role.North(up)); err != nil {
		return pos, err
	}
	// Some exports write NaN for a missing height. The ground position is still valid.
	if z := rec[role.Height(up)]; z != "" && !strings.EqualFold(z, "nan") {
		pos.Z, err = p.length(rec, role.Height(up))
	}
	return pos, err
}

// length parses a field in the log's unit, and returns centimetres.
func (p *rowParser) length(rec record, r role.Role) (int32, error) {
	if cm, ok := number.Centimetres(rec[r]); ok && p.scales[r] == 1 && !p.numbers.DecimalComma {
		return cm, nil
	}
	n, ok := p.numbers.Parse(rec[r])
	if !ok {
		return 0, expect(false, rec, r, "a finite number")
	}
	cm, ok := geom.Cm(n * p.scales[r])
	if !ok {
		return 0, fmt.Errorf("%v is %s, %w", r, textio.Quote(rec[r]), errTooFar)
	}
	return cm, nil
}

// expect returns nil if ok, and otherwise an error that says what the field should have been.
func expect(ok bool, rec record, r role.Role, expected string) error {
	switch {
	case ok:
		return nil
	case rec[r] == "":
		return fmt.Errorf("no %v", r)
	}
	return fmt.Errorf("%v is %s, not %s", r, textio.Quote(rec[r]), expected)
}

// splitPosition returns a copy of a record, with x, y and z from its position. A tuple of
// two numbers is on the ground, whichever axis is up.
func (p *rowParser) splitPosition(rec record) (record, error) {
	t, ok := number.SplitTuple(strings.TrimSpace(rec[role.Position]))
	if !ok {
		return nil, expect(false, rec, role.Position, "two or three numbers, such as (1.5, 0, -2)")
	}
	p.tupleRecord = append(p.tupleRecord[:0], rec...)
	rec = p.tupleRecord
	if rec[role.X], rec[role.Y], rec[role.Z] = t.Parts[0], t.Parts[1], t.Parts[2]; t.Len == 2 {
		rec[role.Height(p.settings.Log.Up)], rec[role.North(p.settings.Log.Up)] = "", t.Parts[1]
	}
	return rec, nil
}
