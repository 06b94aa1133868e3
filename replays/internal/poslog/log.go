package poslog

import (
	"context"
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/spool"
)

// Log is a file as commands, a tick at a time. They are kept packed, and on disk
// once they are many. It is safe to share; that of a stream goes on growing.
type Log struct {
	packed spool.Spool

	mu      sync.RWMutex
	steps   []step
	ids     []string
	traits  []engine.Traits
	about   document.LogSummary
	growing bool          // more steps may come
	err     error         // what cut a stream short
	changed chan struct{} // closed when steps or about next change; nil if nobody waits
}

type step struct {
	tick         world.Tick
	reports, end int64 // in packed: its commands run up to the first, and its reports to the second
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
		arrived, open, changed := step < len(l.steps), l.growing, l.changed
		l.mu.Unlock()
		if arrived || !open {
			return arrived
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// wake ends every wait. The caller holds mu.
func (l *Log) wake() {
	if l.changed != nil {
		close(l.changed)
		l.changed = nil
	}
}

// Summary returns what is known so far.
func (l *Log) Summary() document.LogSummary {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.about
}

// Growing reports whether the log is a stream that has not ended.
func (l *Log) Growing() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.growing
}

// Err returns what cut a stream short.
func (l *Log) Err() error {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.err
}

// Tick returns the file's own number for a step.
func (l *Log) Tick(step int) world.Tick {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.steps[step].tick
}
