package poslog

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/linestore"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/templates"
)

// errNoRows is the error of a file in which nothing looks like a row. Such a file is left
// out of a log that has other files.
var errNoRows = errors.New("there are no position rows")

// hasNoRows reports whether err means that a file is not part of any log.
func hasNoRows(err error) bool {
	if unknown, ok := errors.AsType[*document.UnknownLinesError](err); ok {
		return !slices.ContainsFunc(unknown.Templates.List, document.Template.IsUsed)
	}
	return errors.Is(err, errNoRows) || errors.Is(err, rowformat.ErrEmpty) || errors.Is(err, rowformat.ErrUnknownFormat)
}

// newRowParser detects a file's format, and maps its columns to roles. The parser can read
// rows after [logState.join].
func newRowParser(state *logState, f File) (*rowParser, error) {
	requested, err := role.ParseRequested(state.settings.Log.Columns)
	if err != nil {
		return nil, err
	}
	p := &rowParser{logState: state, requested: requested, source: logFile{name: f.Name}, rowValues: make([]propertyValue, len(role.Properties))}
	if err = p.openFile(f); p.file == nil || err != nil && f.Parquet != nil {
		return nil, err
	}
	if err == nil {
		err = p.mapColumns()
	}
	// A real header shows that the file is a table, which the patterns are not meant for.
	if err != nil && (p.file.HasProse() || p.file.Sparse || !state.isMerged) && !p.file.HasPatterns() && p.file.UsePatterns() {
		err = p.mapColumns()
	}
	if err != nil {
		return nil, p.explain(err)
	}
	if p.file.HasPatterns() {
		p.source.patternLines = p.readLines
	}
	p.blanks = blankLabels{inTable: !p.file.Sparse}
	p.numbers = p.mapping.NumberFormat()
	p.scales = p.mapping.Scales(p.settings.Log.Scale)
	return p, nil
}

func (p *rowParser) openFile(f File) (err error) {
	if f.Parquet != nil {
		p.source.line = func(number int) string { return rowformat.ParquetRow(f.Parquet, number) }
		p.file, err = rowformat.OpenParquet(f.Name, f.Parquet)
		return err
	}
	if f.Text.Encoding != "" || f.Text.Compressed {
		f.Path = "" // decoding changes the bytes
	}
	p.lines = linestore.New(f.Path, &p.text)
	p.source.line = p.lines.Line
	var store io.Writer = p.lines
	if f.Rotations != nil {
		p.source.pieces = &pieceIndex{rotations: f.Rotations, lines: p.lines}
		store = p.source.pieces
	}
	p.file, err = rowformat.Open(f.Name, f.Text, rowformat.Options{
		IsColumnName: role.IsKnownColumnName, IsPairEvent: p.events.IsPair, IsEvent: p.events.IsKnown, IsListColumn: p.isListColumn,
		Patterns: p.settings.Log.Patterns, Copy: store, SkipLongLines: p.isStream,
	})
	return err
}

// isListColumn reports whether a JSON list is the value of the sees or position column. A
// list with a usual name for a position does not need that, because pos.0 is a name for x.
func (p *rowParser) isListColumn(path string) bool {
	_, isSees := role.Sees.Rank(path)
	return isSees && p.requested[role.Sees] == "" || path == p.requested[role.Sees] || path == p.requested[role.Position]
}

func (p *rowParser) mapColumns() (err error) {
	columns := p.file.Columns()
	if len(columns) == 0 {
		return p.file.Place(1).Errorf("%w", rowformat.ErrUnknownFormat)
	}
	requested := p.requested
	if p.isMerged || p.file.HasPatterns() {
		requested = requested.PresentIn(p.file)
	}
	if p.file.HasPatterns() {
		requested = requested.WithGroups(columns)
	}
	p.mapping, err = role.MapColumns(p.file, requested, role.Options{Up: p.settings.Log.Up, Events: &p.events, IsMerged: p.isMerged})
	if p.preview = role.NewPreview(columns); err != nil {
		return p.columnsError(p.file.ColumnsPlace(), err)
	}
	return nil
}

// preferTimes switches from the tick column to a time column. It reports false if there is none.
func (p *rowParser) preferTimes() bool {
	role.Bind(p.mapping[role.Tick], role.None)
	p.mapping[role.Tick] = nil
	if best := role.BestCandidates(p.file.Columns(), role.Time); len(best) > 0 {
		p.mapping.Assign(role.Time, best[0])
	}
	return p.mapping[role.Time] != nil
}

// columnsError returns an error that the user can fix by choosing columns.
func (p *rowParser) columnsError(place textio.Place, err error) error {
	return &document.AmbiguousColumnsError{Preview: p.preview, Err: place.Errorf("%w", err)}
}

// explain replaces an error whose advice cannot work. A choice of columns does not help
// with sentences, so their error has the templates of their lines.
func (p *rowParser) explain(err error) error {
	missing, isIncomplete := errors.AsType[*role.MissingColumnsError](err)
	switch place := p.file.Place(1); {
	case p.file.HasPatterns() && isIncomplete:
		return place.Errorf("%s has no group for %s; add one, such as (?P<%s>\\S+)", settings.LogPatterns, textio.Or(missing.Roles), missing.Roles[0])
	case p.file.HasPatterns(), !p.file.HasProse(), p.settings.Log.Columns != "" && p.preview != nil:
		return err
	case p.file.Sparse && !isIncomplete && p.mapping == nil:
		return err // two keys fit one role
	case p.file.Sparse && isIncomplete:
		return p.unknownLines("its key=value pairs have no " + textio.Or(missing.Roles))
	}
	return p.unknownLines("it is not a table, JSON, key=value pairs or a scenario")
}

// unknownLines returns the error of a text file whose lines cannot be read. The cause completes "…, and".
func (p *rowParser) unknownLines(cause string) error {
	lines := p.file.Lines
	if p.emit != nil { // the whole file has been read
		lines = p.readLines
	}
	found := templates.Mine(lines)
	found.Roles = role.AllNames()
	hasField := func(t document.Template) bool {
		return slices.ContainsFunc(t.Parts, func(p document.TemplatePart) bool { return p.Varies })
	}
	if !slices.ContainsFunc(found.List, hasField) {
		for number, text := range lines {
			return p.file.Place(number).Errorf("%w, and the file is not a scenario either. It starts with %s, and seems to be plain text with no numbers",
				rowformat.ErrUnknownFormat, textio.Quote(text))
		}
		return p.file.Place(0).Errorf("%w", errNoRows)
	}
	commonest := found.List[0]
	return &document.UnknownLinesError{Templates: found, Err: p.file.Place(commonest.Line).Errorf(
		"this seems to be a text log, and %s. It has %s like %s. Describe its lines with %s in a --config file",
		cause, textfmt.Count(commonest.Count, "line"), textio.Quote(commonest.Sample()), settings.LogPatterns)}
}

// checkUsable returns an error if no row could be used, or if the file has position rows
// and none of them could be parsed.
func (p *rowParser) checkUsable() error {
	unreadable := func(rejected *rowCounter, moreAdvice string) error {
		place := p.file.Place(rejected.lines[0])
		if p.file.HasPatterns() {
			return place.Errorf("%s matches this line, but no position row can be read: %s; correct the groups, or set %s for an unusual time",
				settings.LogPatterns, rejected.cause, settings.LogTimeFormat)
		}
		return p.explain(p.columnsError(place, fmt.Errorf(
			"no position row can be read with columns %v: %s; name the right ones with --columns ROLE=COLUMN,…%s", p.mapping, rejected.cause, moreAdvice)))
	}
	hasEvents := p.own.AnyEvents() || p.isMerged && p.rows > 0
	switch {
	case p.own.Positions, hasEvents && (p.badPositions.count == 0 || p.requested[role.X] == document.NoColumn):
		return nil
	case hasEvents:
		return unreadable(&p.badPositions, fmt.Sprintf(", or pass --columns %v=%s to audit only the events", role.X, document.NoColumn))
	case p.unknownWords.Total() > 0 && p.unknownWords.Total() == p.skipped.count:
		return &document.UnknownEventsError{
			Events: p.unknownWords.List(), Err: p.file.Place(p.skipped.lines[0]).Errorf("no row can be read, because of %v", &p.unknownWords),
		}
	case p.skipped.count > 0:
		return unreadable(&p.skipped, "")
	case p.file.HasPatterns() && p.rows == 0:
		return p.unknownLines("no pattern matches any of its lines")
	}
	return p.file.Place(0).Errorf("%w", errNoRows)
}
