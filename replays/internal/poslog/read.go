// Package poslog reads the position logs that servers write, and turns them
// into commands.
//
// A format (table.go, json.go) names its columns from a sample of the file,
// mapping.go gives them roles, and rows.go parses each record. A whole file is
// put in order by heap.go, and a stream by stream.go. Then lifetimes.go works out
// when each entity comes and goes.
package poslog

import (
	"errors"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// format is one layout of a file.
type format interface {
	// columns describes the start of the file.
	columns() []*column
	// read passes on every record, by the roles that the columns now have.
	read(*rows) error
}

// Hooks lets a caller watch a long read. Any may be nil.
type Hooks struct {
	// Glimpse is given the start of a long file, while the rest is being read.
	Glimpse func(*Log)
	// Sorted is told what share of the rows have been made into ticks. An error stops the read.
	Sorted func(share float64) error
}

// Read reads a whole log, in two passes. File is for messages.
func Read(file string, text *textio.Text, s settings.Settings, hooks Hooks) (*Log, error) {
	const glimpseRows = 200_000
	f, r, err := begin(file, text, s)
	if err != nil {
		return nil, err
	}
	h := &heap{rows: r}
	defer h.discard()
	r.sink = func(parsed *row) error {
		if r.count == glimpseRows && hooks.Glimpse != nil {
			if log, err := h.replay(settings.VanishNever, nil); err == nil {
				hooks.Glimpse(log)
			}
		}
		return h.add(parsed)
	}
	if err := f.read(r); err != nil {
		return nil, err
	}
	if err := r.usable(); err != nil {
		return nil, err
	}
	vanish := s.Log.Vanish
	if vanish == settings.VanishAuto && r.despawns {
		vanish = settings.VanishNever
	}
	log, err := h.replay(vanish, hooks.Sorted)
	if err != nil {
		return nil, textio.Place{File: file}.Errorf("%w", err)
	}
	return log, nil
}

// begin works out a file's format and columns from its start.
func begin(file string, text *textio.Text, s settings.Settings) (format, *rows, error) {
	wanted, err := parseColumns(s.Log.Columns)
	if err != nil {
		return nil, nil, err
	}
	lines := newLines(file, text)
	f, err := detect(lines)
	if err != nil {
		return nil, nil, err
	}
	_, isJSON := f.(*jsonLog)
	m, err := choose(f.columns(), wanted, s.Log.Up, isJSON)
	preview := newPreview(f.columns())
	if err != nil {
		return nil, nil, &document.AmbiguousColumnsError{Preview: preview, Err: textio.Place{File: file, Line: lines.start}.Errorf("%w", err)}
	}
	r := newRows(lines, m, s, preview)
	r.wanted, r.blanks.inTable = wanted, !isJSON
	return f, r, nil
}

// Recognises reports whether the start of a stream is enough to tell how to read
// it, or that choices are needed. A few lines that make no sense may be a banner.
func Recognises(text *textio.Text, s settings.Settings) bool {
	_, r, err := begin("", text, s)
	if unclear, ok := errors.AsType[*document.AmbiguousColumnsError](err); ok {
		return len(unclear.Preview.Rows) == previewRows
	}
	return err == nil && len(r.preview.Rows) > 0
}

func detect(l *lines) (format, error) {
	if isDocument(l.text.Head()) {
		return newJSON(documentObjects(l), l)
	}
	sample := l.ahead(sampleLines)
	if l.err != nil && len(sample) < sampleLines {
		return nil, l.err
	}
	if hasObjects(sample) {
		return newJSON(lineObjects(l), l)
	}
	return newTable(l)
}
