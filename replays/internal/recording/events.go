package recording

import (
	"slices"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/varint"
)

// Log is a Recording that holds a server's events. It is a [document.EventLog].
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

// eventEncoder packs lists of a server's events. Each id is stored once.
type eventEncoder struct {
	ids     []string
	indexes map[string]int
	line    int
	numbers varint.Buffer
}

func (e *eventEncoder) add(events []document.ServerEvent) {
	e.numbers.Uint(len(events))
	for _, event := range events {
		e.numbers.Uint(int(event.Kind) | int(event.Layer)<<2)
		e.id(event.Observer)
		e.id(event.Subject)
		e.numbers.Int(int64(event.Line - e.line))
		e.line = event.Line
	}
}

func (e *eventEncoder) id(id string) {
	index, known := e.indexes[id]
	if !known {
		if e.indexes == nil {
			e.indexes = map[string]int{}
		}
		index = len(e.ids)
		e.indexes[id], e.ids = index, append(e.ids, id)
	}
	e.numbers.Uint(index)
}

func (e *eventEncoder) bytes() []byte {
	var b varint.Buffer
	appendJSON(&b, e.ids)
	return append(b, e.numbers...)
}

// decodeEvents reads a number of lists that an eventEncoder wrote.
func decodeEvents(in *varint.Reader, count int) [][]document.ServerEvent {
	const flagLimit = len(document.Contents{}.Events) << 2
	ids, line := readJSON[[]string](in), 0
	lists := make([][]document.ServerEvent, count)
	for i := range lists {
		for range in.Count() {
			flags, observer, subject := in.Below(flagLimit), in.Below(len(ids)), in.Below(len(ids))
			if line += int(in.Int()); in.Bad {
				return lists
			}
			lists[i] = append(lists[i], document.ServerEvent{
				Kind: document.EventKind(flags & 3), Layer: document.Layer(flags >> 2), Observer: ids[observer], Subject: ids[subject], Line: line,
			})
		}
	}
	return lists
}
