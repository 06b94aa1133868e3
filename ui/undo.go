package ui

import (
	"slices"

	"aoiviz/internal/history"
	"aoiviz/internal/settings"
)

// revision is all that undo goes back to.
type revision struct {
	text     string
	settings settings.Settings
	edits    []edit
}

func (w *workspace) revision() revision {
	return revision{textOf(w.doc), w.settings, slices.Clip(w.edits)}
}

// remember must come before each change.
func (a *app) remember() {
	if !a.joined {
		a.keepRevision()
	}
	a.joined = a.midEdit()
	a.changed()
}

// midEdit reports whether the user is in the middle of one edit.
func (a *app) midEdit() bool { return a.pointer.gesture != nil || a.errand != nil }

func (w *workspace) keepRevision() {
	const most = 1000
	w.done = append(w.done[max(len(w.done)-most+1, 0):], w.revision())
	w.undone = nil
}

// changed drops what was worked out from the run as it was.
func (w *workspace) changed() {
	w.parsed = nil
	w.heat = nil
	w.reading = ""
	w.stashed = false
	w.edition++
}

func (a *app) undo() { a.travel(&a.done, &a.undone, "There is nothing to undo.") }

func (a *app) redo() { a.travel(&a.undone, &a.done, "There is nothing to redo.") }

func (a *app) travel(from, to *[]revision, none string) {
	a.release()
	if len(*from) == 0 {
		a.overlay.say(none)
		return
	}
	now, last := a.revision(), len(*from)-1
	if !a.try(a.become((*from)[last])) {
		return
	}
	*from = (*from)[:last]
	*to = append(*to, now)
	a.errand = nil
	a.dragged = dragged{}
}

// become runs another revision from the start, and keeps the tick.
func (a *app) become(r revision) (err error) {
	doc := a.doc
	if doc.Unbounded() {
		if doc, err = scenarioOf(doc).Revise(r.text, r.settings); err != nil {
			return err
		}
	}
	a.doc, a.settings, a.edits, a.inside = doc, r.settings, r.edits, 0
	a.changed()
	a.change(func(runs *runs) {
		runs.replace(history.NewWithSettings(doc, r.settings, history.DefaultBudget))
		for _, e := range r.edits {
			runs.edit(e.step, e.command)
		}
	})
	return nil
}
