// Package editor owns a document's edits: its text and settings, undo and redo,
// and whether it differs from its file.
//
// It is the one part of the window that knows what kind of document is open. A
// scenario is edited through its YAML text, so the window always shows what the
// saved file would give. A log or a recording has no text, so its edits are kept
// as a list of commands.
package editor

import (
	"cmp"
	"errors"
	"fmt"

	"aoiviz/engine"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
)

// ErrReadOnly is returned for a change to the text of a document that has no text.
var ErrReadOnly = errors.New("only a scenario can be edited in this way")

// Runner runs the document. An Editor tells its Runner of every change.
type Runner interface {
	// Edit adds a command to a step.
	Edit(step int, c engine.Command)
	// Revise changes to a document with the same settings, and runs again the steps that differ.
	Revise(doc *document.Document)
	// Restart runs a document from the start, without the commands that Edit added.
	Restart(doc *document.Document, s settings.Settings)
	// Reload changes to a new reading of the document's file.
	Reload(doc *document.Document, s settings.Settings)
}

// Editor is an open document and its edit history.
type Editor struct {
	runner   Runner
	doc      *document.Document
	settings settings.Settings
	parsed   yamledit.Editor    // kept from one edit to the next, so that an edit parses only the items that it changes
	parsedOf *document.Document // the document whose text is in parsed; nil after a failed edit
	version  int

	// The commands that are not in the text. In a scenario, these are only those of the current drag.
	commands []StepCommand
	drag     dragPath

	undo, redo []revision
	grouping   bool // see Group
	joined     bool // the next change belongs to the latest undo step

	file fileState
}

// New returns an Editor for a document that the runner has already been given.
func New(doc *document.Document, runner Runner) *Editor {
	e := &Editor{runner: runner, doc: doc, settings: doc.Settings}
	e.MarkSaved()
	return e
}

// Document returns the document as edited so far.
func (e *Editor) Document() *document.Document { return e.doc }

// Settings returns the settings as edited so far.
func (e *Editor) Settings() settings.Settings { return e.settings }

// Version returns a number that grows with every change, including undo.
func (e *Editor) Version() int { return e.version }

// Editable reports whether the document has a text that can be changed and saved.
func (e *Editor) Editable() bool { return CanEdit(e.doc) }

// CanEdit reports whether an Editor of this document would be [Editor.Editable].
func CanEdit(doc *document.Document) bool {
	_, ok := doc.Editable()
	return ok
}

// IsRecording reports whether the document holds the results of its run.
func (e *Editor) IsRecording() bool {
	_, ok := e.doc.Recorded()
	return ok
}

// Log returns the document's summary if it is a log, or else nil.
func (e *Editor) Log() *document.LogSummary {
	if log, ok := e.doc.EventLog(); ok {
		return new(log.Summary())
	}
	return nil
}

// Text returns a scenario's text, or "" for any other document.
func (e *Editor) Text() string {
	if source, ok := e.doc.Editable(); ok {
		return source.Text()
	}
	return ""
}

// Scenario returns the parsed text, only for reading. It is valid until the next
// change. For a document that has no text, it has no items.
func (e *Editor) Scenario() *yamledit.Editor {
	if e.parsedOf != e.doc {
		_ = e.parsed.Reset(cmp.Or(e.Text(), "{}")) // the text has already been read as a scenario
		e.parsedOf = e.doc
	}
	return &e.parsed
}

// EditScenario changes the text, and runs again the steps that the change affects.
// The run is lengthened, if necessary, to include lastStep. On an error nothing changes.
func (e *Editor) EditScenario(lastStep int, change func(*yamledit.Editor)) error {
	source, ok := e.doc.Editable()
	if !ok {
		return ErrReadOnly
	}
	text := e.Scenario()
	if err := text.Err(); err != nil {
		return err
	}
	change(text)
	e.parsedOf = nil
	if err := text.Err(); err != nil {
		return withoutPosition(err)
	}
	s := e.settings
	if lastStep >= e.doc.Steps() {
		s.Ticks = lastStep + 1
	}
	doc, err := source.ReviseParsed(text, s)
	if err != nil {
		return withoutPosition(err)
	}
	if text.String() != source.Text() {
		e.beginChange()
	}
	e.doc, e.parsedOf, e.settings, e.commands = doc, doc, s, nil
	e.runner.Revise(doc)
	return nil
}

// EditInitialState is EditScenario for a change that applies from the first tick.
func (e *Editor) EditInitialState(change func(*yamledit.Editor)) error {
	return e.EditScenario(0, change)
}

// SetMap puts a picture under the scene, centred on the origin.
func (e *Editor) SetMap(picture, width string) error {
	source, ok := e.doc.Editable()
	if !ok {
		return ErrReadOnly
	}
	return e.EditInitialState(func(text *yamledit.Editor) {
		text.SetTop("map", fmt.Sprintf("{image: %s, at: [0, 0], width: %s}", source.Reference(picture), width))
	})
}

// withoutPosition drops an error's file and line, since they refer to a text that the user has never seen.
func withoutPosition(err error) error { return cmp.Or(errors.Unwrap(err), err) }
