// Package poslog reads the position logs that servers write, and turns them
// into commands.
//
// A format (table.go, json.go) names its columns from a sample of the file,
// mapping.go gives them roles, rows.go parses each record, and lifetimes.go
// works out when each entity comes and goes.
package poslog

import (
	"fmt"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/replays/internal/input"
	"aoiviz/replays/settings"
)

// Log is a whole file, as commands. It does not change, and is safe to share.
type Log struct {
	Action geom.Rect // where most positions are; a few strays do not widen it
	Notes  []string  // how the file was read, and what was skipped

	ticks    []world.Tick
	commands []engine.Command
	starts   []int // by step, and one more: where its commands begin
}

// Len returns how many ticks occur in the log.
func (l *Log) Len() int { return len(l.ticks) }

// Tick returns the file's own number for a step.
func (l *Log) Tick(step int) world.Tick { return l.ticks[step] }

// Commands returns a step's commands, which the caller must not change.
func (l *Log) Commands(step int) []engine.Command {
	return l.commands[l.starts[step]:l.starts[step+1]:l.starts[step+1]]
}

// format is one layout of a file.
type format interface {
	// columns describes the start of the file.
	columns() []*column
	// read passes on every record, by the roles that the columns now have.
	read(*rows) error
}

// Read reads a whole log. File is for messages.
func Read(file string, text *input.Text, s settings.Settings) (*Log, error) {
	wanted, err := parseColumns(s.Log.Columns)
	if err != nil {
		return nil, err
	}
	lines := newLines(file, text)
	f, err := detect(lines)
	if err != nil {
		return nil, err
	}
	m, err := choose(f.columns(), wanted, s.Log.Up)
	if err != nil {
		return nil, input.Place{File: file, Line: lines.start}.Errorf("%w", err)
	}

	r := newRows(file, m, s)
	if err := f.read(r); err != nil {
		return nil, err
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	log, err := replay(r, s.Log.Vanish)
	if err != nil {
		return nil, input.Place{File: file}.Errorf("%w", err)
	}

	log.Action = action(r.all)
	log.Notes = append([]string{fmt.Sprintf("%s: columns %v", file, m)}, r.notes()...)
	if lines.converted > 0 {
		log.Notes = append(log.Notes, fmt.Sprintf("%s:%d: not UTF-8, so read as Windows-1252", file, lines.converted))
	}
	return log, nil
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
