package poslog

import (
	"cmp"
	"context"
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/templates"
	"aoiviz/replays/internal/spool"
)

// Log has the commands and server events of each tick of a file. They are stored as
// varints, and spill to disk when they are large. A Log is safe for concurrent use. The
// Log of a stream keeps growing. It implements [document.Source], [document.Live],
// [document.EventLog], [document.ColumnLog], [document.PatternLog] and [document.RawLog].
type Log struct {
	packed spool.Spool

	mu      sync.RWMutex
	steps   []step
	tables  tables
	summary document.LogSummary
	growing bool          // more steps may come
	err     error         // the error that ended a stream, or that broke a temporary file
	changed chan struct{} // closed when steps or summary next changes; nil if no goroutine is waiting
}

// tables has the values that the packed data refers to by index.
type tables struct {
	ids, columnNames []string
	traits           []engine.Traits
	files            []logFile
}

// section is one part of a step's packed data.
type section uint8

const (
	commandSection section = iota
	eventSection
	columnSection
	rowSection // where each row came from
	sectionCount
)

type step struct {
	tick world.Tick
	ends [sectionCount]int64 // offsets in packed; each section starts where the previous section ends
}

// Len returns how many ticks occur in the log.
func (l *Log) Len() int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.steps)
}

// Await waits for a step of a stream. It reports false if the stream or ctx ends first.
func (l *Log) Await(ctx context.Context, step int) bool {
	for {
		l.mu.Lock()
		if l.changed == nil {
			l.changed = make(chan struct{})
		}
		arrived, growing, changed := step < len(l.steps), l.growing, l.changed
		l.mu.Unlock()
		if arrived || !growing {
			return arrived
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// wake wakes every goroutine in Await. The caller must hold mu.
func (l *Log) wake() {
	if l.changed != nil {
		close(l.changed)
		l.changed = nil
	}
}

// Summary returns what is known so far about the whole log.
func (l *Log) Summary() document.LogSummary {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.summary
}

// Growing reports whether the log is a stream that has not ended.
func (l *Log) Growing() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.growing
}

// Err returns the error that ended a stream, or that broke a temporary file.
func (l *Log) Err() error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.err
}

// Tick returns the log's own tick number for a step.
func (l *Log) Tick(step int) world.Tick {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.steps[step].tick
}

// Templates implements [document.PatternLog].
func (l *Log) Templates() (all *document.Templates) {
	l.mu.RLock()
	files := l.tables.files
	l.mu.RUnlock()
	for _, f := range files {
		if f.patternLines != nil {
			all = cmp.Or(all, &document.Templates{Roles: role.AllNames()})
			all.Add(templates.Mine(f.patternLines))
		}
	}
	return all
}
