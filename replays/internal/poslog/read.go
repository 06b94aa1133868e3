// Package poslog reads the position logs that servers write, and turns them into commands.
//
// Data flows through these stages. The first three run once for each file of a log.
//
//  1. Package rowformat detects the format, and gives named columns and records of text.
//  2. A mapping (mapping.go) gives each column a role, such as tick, id or x.
//  3. A rowParser (parser.go) parses each record into a row. The parsers share a logState (state.go).
//  4. The rows are put in tick order, by an externalSorter (sorter.go) for a whole file,
//     or by a reorder buffer (stream.go) for a stream. Several streams are merged first (follow.go).
//  5. A commandBuilder (builder.go) decides when each entity spawns and despawns, and
//     appends the commands of each tick to a [Log].
package poslog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
)

// Hooks lets a caller watch or shorten a long read. Each field is optional.
type Hooks struct {
	// OnPartial receives the start of a long file, before the rest is read.
	OnPartial func(*Log)
	// OnProgress receives the fraction of the rows that the second pass has turned into
	// commands. An error stops the read.
	OnProgress func(fraction float64) error
	// MaxRows, unless it is 0, is how many rows are read from the start of each file.
	MaxRows int
}

// partialRows is how many rows Hooks.OnPartial receives.
const partialRows = 200_000

// Read reads a log of one file. The first pass parses the rows, and the second pass sorts
// them and makes commands.
func Read(f File, s settings.Settings, hooks Hooks) (*Log, error) {
	r := newReader(newLogState(f.Name, s), hooks)
	defer r.sorter.discard()
	if err := r.readFile(f); err != nil {
		return nil, err
	}
	return r.finish()
}

// Opener passes a file to read, and then closes the file. It may be called twice. If its own
// error wraps [ErrLeftOut], the log does without the file.
type Opener func(read func(File) error) error

// ErrLeftOut marks a file of a folder that is not a log.
var ErrLeftOut = errors.New("so it is left out")

// Merge is like [Read] for several files, which it merges by time. The name is that of the whole log.
func Merge(name string, files []Opener, s settings.Settings, hooks Hooks) (*Log, error) {
	log, err := merge(name, files, s, hooks, false)
	if _, ok := errors.AsType[*needsTimesError](err); ok {
		return merge(name, files, s, hooks, true) // the files that have ticks may have times too
	}
	return log, err
}

func merge(name string, files []Opener, s settings.Settings, hooks Hooks, useTimes bool) (*Log, error) {
	state := newLogState(name, s)
	state.isMerged, state.usesTimes = true, useTimes
	r := newReader(state, hooks)
	defer r.sorter.discard()
	var firstErr error
	for _, open := range files {
		err := open(r.readFile)
		if err != nil && !state.leaveOut(err) {
			return nil, err
		}
		if _, hasTemplates := errors.AsType[*document.UnknownLinesError](err); hasTemplates {
			firstErr = cmp.Or(firstErr, err)
		}
	}
	if !state.has.Positions && !state.has.AnyEvents() {
		return nil, cmp.Or(firstErr, state.errorf("no file has a position, an Enter or a Leave; name a log"))
	}
	if err := state.checkRequested(); err != nil {
		return nil, err
	}
	return r.finish()
}

// leaveOut notes that one of several files is not a log. It reports false for any other error.
func (s *logState) leaveOut(err error) bool {
	switch {
	case errors.Is(err, ErrLeftOut):
		s.fileNotes = append(s.fileNotes, err.Error())
	case hasNoRows(err):
		s.fileNotes = append(s.fileNotes, fmt.Sprintf("left out %v", err))
	default:
		return false
	}
	return true
}

// checkRequested returns an error if none of the files has a column that --columns names.
func (s *logState) checkRequested() error {
	requested := s.parsers[0].requested
	for _, r := range role.All {
		hasColumn := func(p *rowParser) bool { return p.foundRequested[r] }
		if requested.Names(r) && !slices.ContainsFunc(s.parsers, hasColumn) {
			return s.errorf("--columns %v=%s: no file has such a column", r, requested[r])
		}
	}
	return nil
}

// reader holds the state of the two passes.
type reader struct {
	state  *logState
	sorter *externalSorter
	hooks  Hooks
}

func newReader(state *logState, hooks Hooks) *reader {
	return &reader{state: state, sorter: &externalSorter{state: state}, hooks: hooks}
}

func (r *reader) readFile(f File) error {
	p, err := newRowParser(r.state, f)
	if err != nil {
		return err
	}
	if err := r.state.join(p); err != nil {
		return err
	}
	defer p.release()
	return p.readRows(func(row *row) error {
		if err := r.add(row); err != nil || p.rows != r.hooks.MaxRows {
			return err
		}
		p.lastLine = row.Line
		return errEnoughRows
	})
}

func (r *reader) add(row *row) error {
	if r.state.count == partialRows && r.hooks.OnPartial != nil {
		if log, err := r.sorter.buildLog(settings.VanishNever, nil); err == nil {
			r.hooks.OnPartial(log)
		}
	}
	return r.sorter.add(row)
}

func (r *reader) finish() (*Log, error) {
	vanish := r.state.settings.Log.Vanish
	if vanish == settings.VanishAuto && r.state.hasDespawns {
		vanish = settings.VanishNever
	}
	log, err := r.sorter.buildLog(vanish, r.hooks.OnProgress)
	if err != nil {
		return nil, r.state.errorf("%w", err)
	}
	return log, nil
}

// CanDetectColumns reports whether the start of a stream is long enough to detect the
// columns, or to ask the user about them. A few lines that cannot be read are not
// enough, because they may be the server's startup banner.
func CanDetectColumns(text *textio.Text, s settings.Settings) bool {
	return canDetectColumns(newLogState("", s), text)
}

func canDetectColumns(state *logState, text *textio.Text) bool {
	p, err := newRowParser(state, File{Text: text})
	if ambiguous, ok := errors.AsType[*document.AmbiguousColumnsError](err); ok {
		return len(ambiguous.Preview.Rows) == role.PreviewRows
	}
	if unknown, ok := errors.AsType[*document.UnknownLinesError](err); ok {
		const enoughLines = 50
		return slices.ContainsFunc(unknown.Templates.List, func(t document.Template) bool { return t.IsUsed() && t.Count >= enoughLines })
	}
	return err == nil && (len(p.preview.Rows) > 0 || p.file.HasPatterns())
}
