package document

import (
	"aoiviz/engine"
	"aoiviz/engine/world"
)

// Served is an [EventLog] whose events are a server program's answers to the moves of
// another Document. The program is asked about a step when that step is first needed.
//
// Events, Answer and WithMoves may wait for the program, so the window's goroutine
// must not call them. The other methods, and those of [Source], never wait.
type Served interface {
	EventLog
	// Answer waits for the program's answer to a step. If the program has failed on that
	// step or on an earlier step, Answer returns the cause, and the step has no Events.
	Answer(step int) error
	// WithMoves returns a Document that has the same Commands, but whose program is sent other moves.
	// If continued is set, the program keeps running, and its answers before FirstChange stay valid.
	// Otherwise the program starts again from the first step.
	WithMoves(m Moves) (doc *Document, continued bool)
	// Restart forgets every answer, so that the program starts again when an answer is next needed.
	Restart()
	// Original returns the Document without the program.
	Original() *Document
}

// Moves describes a run that differs from its Document, by the user's edits or settings.
type Moves struct {
	Config      engine.Config
	Commands    func(step int) (world.Tick, []engine.Command)
	FirstChange int  // the first step that differs from the earlier moves
	Drag        bool // on that step, only positions differ
}

// Served returns the Source, if it is [Served].
func (d *Document) Served() (Served, bool) {
	s, ok := d.Source.(Served)
	return s, ok
}

// WithoutServer returns the Original of a [Served] Document, or else the Document itself.
func (d *Document) WithoutServer() *Document {
	if s, ok := d.Served(); ok {
		return s.Original()
	}
	return d
}
