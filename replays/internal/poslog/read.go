// Package poslog reads the position logs that servers write, and turns them into commands.
//
// Data flows through these stages:
//
//  1. Package rowformat detects the format, and gives named columns and records of text.
//  2. A mapping (mapping.go) gives each column a role, such as tick, id or x.
//  3. A rowParser (parser.go) parses each record into a row.
//  4. The rows are put in tick order, by an externalSorter (sorter.go) for a whole file,
//     or by a reorder buffer (stream.go) for a stream.
//  5. A commandBuilder (builder.go) decides when each entity spawns and despawns, and
//     appends the commands of each tick to a [Log].
package poslog

import (
	"errors"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// Hooks lets a caller watch a long read. Each hook is optional.
type Hooks struct {
	// OnPartial receives the start of a long file, before the rest is read.
	OnPartial func(*Log)
	// OnProgress receives the fraction of the rows that the second pass has turned into
	// commands. An error stops the read.
	OnProgress func(fraction float64) error
}

// partialRows is how many rows Hooks.OnPartial receives.
const partialRows = 200_000

// Read reads a whole log. The first pass parses the rows, and the second pass sorts
// them and makes commands. The name is for messages.
func Read(name string, text *textio.Text, s settings.Settings, hooks Hooks) (*Log, error) {
	p, err := newRowParser(name, text, s)
	if err != nil {
		return nil, err
	}
	sorter := &externalSorter{parser: p}
	defer sorter.discard()
	err = p.readRows(func(r *row) error {
		if p.count == partialRows && hooks.OnPartial != nil {
			if log, err := sorter.buildLog(settings.VanishNever, nil); err == nil {
				hooks.OnPartial(log)
			}
		}
		return sorter.add(r)
	})
	if err != nil {
		return nil, err
	}
	vanish := s.Log.Vanish
	if vanish == settings.VanishAuto && p.hasDespawns {
		vanish = settings.VanishNever
	}
	log, err := sorter.buildLog(vanish, hooks.OnProgress)
	if err != nil {
		return nil, p.file.Place(0).Errorf("%w", err)
	}
	return log, nil
}

// CanDetectColumns reports whether the start of a stream is long enough to detect the
// columns, or to ask the user about them. A few lines that cannot be read are not
// enough, because they may be the server's startup banner.
func CanDetectColumns(text *textio.Text, s settings.Settings) bool {
	p, err := newRowParser("", text, s)
	if ambiguous, ok := errors.AsType[*document.AmbiguousColumnsError](err); ok {
		return len(ambiguous.Preview.Rows) == previewRows
	}
	return err == nil && len(p.preview.Rows) > 0
}
