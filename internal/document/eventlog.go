package document

import (
	"slices"

	"aoiviz/engine/geom"
)

// EventLog is a Source whose rows a server wrote. Beside positions, it may hold
// the events that the server fired, which an audit judges. A recording of a log
// with events is an EventLog too, so use [Document.IsTextLog] for anything about columns or text.
type EventLog interface {
	// Events returns a step's Enter, Leave, spawn and despawn rows, in the file's order.
	Events(step int) []ServerEvent
	// Summary returns what is known so far of the log as a whole.
	Summary() LogSummary
}

// EventLog returns the Source, if it is an [EventLog].
func (d *Document) EventLog() (EventLog, bool) {
	l, ok := d.Source.(EventLog)
	return l, ok
}

// HasServerEvents reports whether the Document is a log that has Enter or Leave rows so far.
func (d *Document) HasServerEvents() bool {
	log, ok := d.EventLog()
	return ok && log.Summary().Has.AnyEvents()
}

// IsTextLog reports whether the Document was read from a log's own text, and not from a recording of a log.
func (d *Document) IsTextLog() bool {
	d = d.WithoutServer()
	_, isLog := d.EventLog()
	_, isRecorded := d.Recorded()
	return isLog && !isRecorded
}

// ServerEvent is an event row, as the server wrote it.
type ServerEvent struct {
	Kind              EventKind
	Observer, Subject string // a spawn or despawn has only a Subject
	Layer             Layer
	File              string
	Line              int
}

// EventKind is what a [ServerEvent] reports.
type EventKind uint8

// The kinds of event. Leave and Enter have the values of [world.Transition].
const (
	Leave EventKind = iota
	Enter
	Spawn
	Despawn
)

// Layer is the layer that an Enter or Leave row names. The events command writes such rows.
type Layer uint8

// The layers.
const (
	NoLayer Layer = iota
	RangeLayer
	AOILayer
	ClientLayer
	layerCount
)

// LogSummary is what is known of a log as a whole.
type LogSummary struct {
	Bounds  geom.Rect // where most positions are; a few outliers do not widen it
	Notes   []string  // how the file was read, and what was skipped
	Rows    int       // rows that were read
	Skipped int       // rows that could not be read
	Late    int       // rows of a stream that came after their tick had been run
	Has     Contents
	Preview *Preview // nil in a recording, and if log.patterns has read every file
	Clock   *Clock   // nil in a recording, and if the log has no times

	UnknownEvents []UnknownEvent // the commonest first
}

// Contents says which kinds of row and column a log has.
type Contents struct {
	Positions, Players, Workers bool
	FromStart                   bool             // the server had no entities before the first row
	Events                      [layerCount]bool // Enter and Leave rows, by the layer that they name
}

// With returns the Contents of two files together.
func (c Contents) With(other Contents) Contents {
	c.Positions, c.Players, c.Workers = c.Positions || other.Positions, c.Players || other.Players, c.Workers || other.Workers
	for layer, has := range other.Events {
		c.Events[layer] = c.Events[layer] || has
	}
	return c
}

// AnyEvents reports whether there are Enter or Leave rows.
func (c Contents) AnyEvents() bool { return slices.Contains(c.Events[:], true) }
