package poslog

import (
	"context"
	"slices"
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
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
	about   Summary
	changed chan struct{} // closed when steps or about next change; nil if nobody waits
}

type step struct {
	tick         world.Tick
	reports, end int64 // in packed: its commands run up to the first, and its reports to the second
}

// Summary is what is known of a log as a whole.
type Summary struct {
	Action        geom.Rect // where most positions are; a few strays do not widen it
	Notes         []string  // how the file was read, and what was skipped
	Rows          int       // that were read
	Skipped, Late int       // that were not
	Has           Contents
	Preview       *Preview
	Err           error // what cut a stream short
	Open          bool  // more may come
}

// Contents says which kinds of row and column a log has.
type Contents struct {
	Positions, Players, Workers bool
	Events                      [layers]bool // Enter and Leave rows, by the layer that they name
}

// AnyEvents reports whether there are Enter or Leave rows.
func (c Contents) AnyEvents() bool { return slices.Contains(c.Events[:], true) }

// Layer is the one that an Enter or Leave row names, as those of the events command do.
type Layer uint8

// The layers.
const (
	NoLayer Layer = iota
	RangeLayer
	AOILayer
	ClientLayer
	layers
)

// Report is an event row, as the server wrote it.
type Report struct {
	Event             Event
	Observer, Subject string // a spawn or despawn has only a Subject
	Layer             Layer
	Line              int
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
		arrived, open, changed := step < len(l.steps), l.about.Open, l.changed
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
func (l *Log) Summary() Summary {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.about
}

// Tick returns the file's own number for a step.
func (l *Log) Tick(step int) world.Tick {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.steps[step].tick
}
