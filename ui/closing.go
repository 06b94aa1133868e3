package ui

import (
	"slices"
)

// close stops all that runs in the background, and keeps any unsaved work for the next run.
func (a *app) close() {
	a.release()
	a.stopFilming()
	a.stopLoading()
	for _, c := range a.chores {
		c.cancel()
	}
	a.keeper.wait()
	for _, w := range a.shelf {
		w.session.close()
		stash := w.stashing()
		if err := stash(); err != nil {
			a.warn("lost the unsaved work on " + w.doc.Name + ": " + err.Error())
		} else if w.dirty() {
			a.warn("kept the unsaved work on " + w.doc.Name + "; open the window and press M to recover it")
		}
	}
}

// mayClose reports whether the window is to go. If that would lose work, it asks first.
func (a *app) mayClose() bool {
	if isClosed(a.signalled) {
		return true // nobody is at the window to answer
	}
	if !a.closing {
		return false
	}
	a.stopFilming()
	if slices.ContainsFunc(a.chores, (*chore).writes) {
		return false
	}
	i := slices.IndexFunc(a.shelf, (*workspace).dirty)
	if i < 0 {
		return true
	}
	a.closing = false
	a.show(a.shelf[i])
	a.overlay.show(&question{"Save before closing?", a.doc.Title + " has changes that are not saved.", []*action{
		{label: "Save", do: func(a *app) { a.save(); a.closing = !a.dirty() }},
		{label: "Discard them", do: func(a *app) { a.markSaved(); a.closing = true }},
	}})
	return false
}
