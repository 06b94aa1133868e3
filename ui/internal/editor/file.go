package editor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// fileState is how a scenario relates to its file.
type fileState struct {
	saved              revision
	info               fs.FileInfo // when the file was last read, written or checked; nil if there is no file
	modifiedExternally bool        // the file has changes that this text does not include
	deleted            bool        // the text in memory is the only copy
}

// Path returns the file that holds a scenario's text, or "" if there is no such file.
func (e *Editor) Path() string {
	if source, ok := e.doc.Editable(); ok {
		return source.Path()
	}
	return ""
}

// FileStem returns a name for a new file that is made from the document, without an extension.
func (e *Editor) FileStem() string {
	name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(e.doc.Name), ".gz"), ".zst")
	return strings.Join(strings.Fields(strings.TrimSuffix(name, filepath.Ext(name))), "-")
}

// MarkSaved makes the present state the one that [Editor.Dirty] compares with.
func (e *Editor) MarkSaved() {
	info, _ := os.Stat(e.Path()) // nil if there is no file
	e.file = fileState{saved: e.revision(), info: info}
}

// Dirty reports whether closing would lose work. A change of strategy does not count
// as work. In a scenario that has no file, no change of a setting counts. In a log or a
// recording, only the commands that the user has added count, such as drags.
func (e *Editor) Dirty() bool {
	if kept := e.file.saved.commands; !e.Editable() {
		return len(e.commands) > 0 && !reflect.DeepEqual(e.commands, kept)
	}
	saved := e.file.saved.settings
	saved.Engine.Ranges.Strategy = e.settings.Engine.Ranges.Strategy
	return e.file.deleted || e.Text() != e.file.saved.text || e.Path() != "" && saved.YAML() != e.settings.YAML()
}

// Save writes a scenario to a file, which becomes its [Editor.Path].
func (e *Editor) Save(path string) error {
	source, ok := e.doc.Editable()
	if !ok {
		return ErrReadOnly
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: not a regular file", path)
	}
	doc, err := source.Save(path, e.settings)
	if err != nil {
		return err
	}
	e.doc, e.settings = doc, doc.Settings
	e.runner.Revise(doc)
	e.MarkSaved()
	return nil
}

// IsFile reports whether info describes the scenario's own file.
func (e *Editor) IsFile(info fs.FileInfo) bool { return os.SameFile(e.file.info, info) }

// FileEvent is something that another program did to a scenario's file.
type FileEvent uint8

// The events.
const (
	NoEvent FileEvent = iota
	FileModified
	FileDeleted
	FileRestored // it is back, with the same size and time as before it was deleted
)

// CheckFile looks at the scenario's file, and reports each event once.
func (e *Editor) CheckFile() FileEvent {
	f := &e.file
	if f.info == nil {
		return NoEvent
	}
	info, err := os.Stat(e.Path())
	wasDeleted := f.deleted
	f.deleted = err != nil || !info.Mode().IsRegular()
	switch {
	case !f.deleted && (!info.ModTime().Equal(f.info.ModTime()) || info.Size() != f.info.Size()):
		f.info, f.modifiedExternally = info, true
		return FileModified
	case f.deleted == wasDeleted:
		return NoEvent
	case f.deleted:
		return FileDeleted
	}
	return FileRestored
}

// ModifiedExternally reports whether saving would overwrite changes that have not been read.
func (e *Editor) ModifiedExternally() bool { return e.file.modifiedExternally }

// Reload replaces the document with a new reading of its file. In a scenario, undo brings back the earlier text.
func (e *Editor) Reload(doc *document.Document) {
	if e.Editable() {
		e.pushUndo()
	}
	e.version++
	if !e.doc.Partial { // the user may have changed settings while the rest was being read
		e.settings = doc.Settings
	}
	e.doc = doc
	if e.Editable() { // the drags on a log are still unsaved
		e.MarkSaved()
	}
	e.runner.Reload(doc, e.settings)
}

// Unsaved is a document's unsaved work, in the form that an autosave file holds.
type Unsaved struct {
	Text     string        `json:"text"`
	Base     string        `json:"base"`               // the text that the edits started from
	Settings [][2]string   `json:"settings"`           // pairs of key and value
	Commands []StepCommand `json:"commands,omitempty"` // of a log or a recording, which has no text
}

// Unsaved returns the work that closing would lose.
func (e *Editor) Unsaved() Unsaved {
	work := Unsaved{Text: e.Text(), Base: e.file.saved.text}
	if !e.Editable() {
		work.Commands = e.commands
	}
	for _, setting := range settings.All() {
		if setting.Key.IsRecorded() || setting.Key == settings.Ticks {
			work.Settings = append(work.Settings, [2]string{string(setting.Key), setting.Get(e.settings)})
		}
	}
	return work
}

// Restore applies unsaved work as one edit. Origin names the work in errors.
func (e *Editor) Restore(work Unsaved, origin string) error {
	if e.Editable() != (work.Commands == nil) {
		return fmt.Errorf("cannot recover the work in %s, because %s is no longer the same kind of file", origin, e.doc.Name)
	}
	if slices.ContainsFunc(work.Commands, func(c StepCommand) bool { return c.Step < 0 || c.Step >= e.doc.Steps() }) {
		return fmt.Errorf("cannot recover the work in %s, because %s has become shorter", origin, e.doc.Name)
	}
	var assignments []settings.Assignment
	for _, setting := range work.Settings {
		assignments = append(assignments, settings.Assign(origin, settings.Key(setting[0]), setting[1]))
	}
	s, err := e.settings.With(assignments...)
	if err != nil {
		return err
	}
	e.beginChange()
	if err := e.applyRevision(revision{work.Text, s, work.Commands}); err != nil {
		return err
	}
	e.file.modifiedExternally = e.Path() != "" && e.file.saved.text != work.Base
	return nil
}
