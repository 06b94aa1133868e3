package recording

import (
	"slices"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/varint"
)

// Log is a Recording that holds a server's events. It is a [document.EventLog] and a [document.ColumnLog].
type Log struct{ *Recording }

// Source returns the Recording as a [Log] if it holds a server's events, or else as it is.
func (r *Recording) Source() document.Source {
	if r.summary.Has.AnyEvents() {
		return Log{r}
	}
	return r
}

// Summary describes the log that was recorded. It has no Preview and no Notes.
func (l Log) Summary() document.LogSummary { return l.summary }

// Events returns a step's rows. In a slice, the first step also has the rows that give
// the server's earlier belief.
func (l Log) Events(step int) []document.ServerEvent {
	_, t := l.chunkAt(step)
	if step == 0 {
		return slices.Concat(l.belief, t.serverEvents)
	}
	return t.serverEvents
}

// ColumnChanges returns the values of the log's other columns, if the log kept them when it
// was recorded. In a slice, the first step also has each column's latest earlier value.
func (l Log) ColumnChanges(step int) []document.ColumnChange {
	_, t := l.chunkAt(step)
	return t.columns
}

// logSummary is the JSON form of a [document.LogSummary].
type logSummary struct {
	Rows      int    `json:"rows"`
	Skipped   int    `json:"skipped,omitzero"`
	Late      int    `json:"late,omitzero"`
	Positions bool   `json:"positions,omitzero"`
	Players   bool   `json:"players,omitzero"`
	Workers   bool   `json:"workers,omitzero"`
	Layers    []bool `json:"layers"` // whether there are events of no layer, range, aoi and client
}

func newLogSummary(s document.LogSummary) logSummary {
	return logSummary{s.Rows, s.Skipped, s.Late, s.Has.Positions, s.Has.Players, s.Has.Workers, s.Has.Events[:]}
}

func (s logSummary) decode() document.LogSummary {
	has := document.Contents{Positions: s.Positions, Players: s.Players, Workers: s.Workers}
	copy(has.Events[:], s.Layers)
	return document.LogSummary{Rows: s.Rows, Skipped: s.Skipped, Late: s.Late, Has: has}
}

// eventEncoder packs a server's events and column values, tick by tick. Each string is stored once.
type eventEncoder struct {
	strings []string
	indexes map[string]int
	line    int
	numbers varint.Buffer
}

func (e *eventEncoder) add(events []document.ServerEvent, columns []document.ColumnChange) {
	e.numbers.Uint(len(events))
	for _, event := range events {
		e.numbers.Uint(int(event.Kind) | int(event.Layer)<<2)
		e.string(event.Observer)
		e.string(event.Subject)
		e.numbers.Int(int64(event.Line - e.line))
		e.line = event.Line
	}
	e.numbers.Uint(len(columns))
	for _, c := range columns {
		e.string(c.Entity)
		e.string(c.Column)
		e.string(c.Value)
	}
}

func (e *eventEncoder) string(text string) {
	index, known := e.indexes[text]
	if !known {
		if e.indexes == nil {
			e.indexes = map[string]int{}
		}
		index = len(e.strings)
		e.indexes[text], e.strings = index, append(e.strings, text)
	}
	e.numbers.Uint(index)
}

func (e *eventEncoder) bytes() []byte {
	var b varint.Buffer
	appendJSON(&b, e.strings)
	return append(b, e.numbers...)
}

// decodeEvents fills in the ticks from what an eventEncoder wrote.
func decodeEvents(in *varint.Reader, ticks []tick) {
	const flagLimit = len(document.Contents{}.Events) << 2
	table, line := readJSON[[]string](in), 0
	text := func() string {
		if i := in.Below(len(table)); !in.Bad {
			return table[i]
		}
		return ""
	}
	for i := range ticks {
		t := &ticks[i]
		for n := in.Count(); n > 0 && !in.Bad; n-- {
			flags, observer, subject := in.Below(flagLimit), text(), text()
			line += int(in.Int())
			t.serverEvents = append(t.serverEvents, document.ServerEvent{
				Kind: document.EventKind(flags & 3), Layer: document.Layer(flags >> 2), Observer: observer, Subject: subject, Line: line,
			})
		}
		for n := in.Count(); n > 0 && !in.Bad; n-- {
			t.columns = append(t.columns, document.ColumnChange{Entity: text(), Column: text(), Value: text()})
		}
	}
}
