package editor

import (
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// revision is a state that undo can return to.
type revision struct {
	text     string
	settings settings.Settings
	commands []StepCommand
}

func (e *Editor) revision() revision {
	return revision{e.Text(), e.settings, slices.Clip(e.commands)}
}

// Group says whether the user is in the middle of one long edit, such as a drag.
// All the changes from Group(true) to Group(false) become a single undo step.
func (e *Editor) Group(open bool) { e.grouping, e.joined = open, e.joined && open }

// beginChange must be called before each change.
func (e *Editor) beginChange() {
	if !e.joined {
		e.pushUndo()
	}
	e.joined = e.grouping
	e.version++
}

func (e *Editor) pushUndo() {
	const maxUndoSteps = 1000
	e.undo = append(e.undo[max(len(e.undo)-maxUndoSteps+1, 0):], e.revision())
	e.redo = nil
}

// Undo takes back the latest edit. It reports false if there is none.
func (e *Editor) Undo() (bool, error) { return e.stepUndo(&e.undo, &e.redo) }

// Redo repeats the edit that was last undone. It reports false if there is none.
func (e *Editor) Redo() (bool, error) { return e.stepUndo(&e.redo, &e.undo) }

func (e *Editor) stepUndo(from, to *[]revision) (bool, error) {
	if len(*from) == 0 {
		return false, nil
	}
	current, top := e.revision(), len(*from)-1
	if err := e.applyRevision((*from)[top]); err != nil {
		return true, err
	}
	*from, *to = (*from)[:top], append(*to, current)
	e.drag = dragPath{}
	return true, nil
}

// applyRevision runs another revision from the start.
func (e *Editor) applyRevision(r revision) error {
	if source, ok := e.doc.Editable(); ok {
		doc, err := e.read(source, r)
		if err != nil {
			return err
		}
		e.doc = doc
	}
	e.settings, e.commands = r.settings, r.commands
	e.version++
	e.runner.Restart(e.doc, r.settings)
	for _, c := range r.commands {
		e.runner.Edit(c.Step, c.forEngine())
	}
	return nil
}

// read returns the document of a revision. It parses only the items that differ from the present text.
func (e *Editor) read(source document.Editable, r revision) (*document.Document, error) {
	e.parsedOf = nil
	if err := e.parsed.Reset(r.text); err != nil || e.parsed.String() != r.text { // for example, JSON is reformatted
		return source.Revise(r.text, r.settings)
	}
	doc, err := source.ReviseParsed(&e.parsed, r.settings)
	e.parsedOf = doc
	return doc, err
}
