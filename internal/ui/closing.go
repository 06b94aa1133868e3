package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// mayClose reports whether the window can go, and otherwise asks what to do.
func (a *app) mayClose() bool {
	a.closing = a.closing || ebiten.IsWindowBeingClosed()
	if !a.closing {
		return false
	}
	a.stopFilming()
	if slices.ContainsFunc(a.chores, func(c *chore) bool { return c.writes }) {
		return false
	}
	i := slices.IndexFunc(a.shelf, (*workspace).dirty)
	if i < 0 {
		return true
	}
	a.closing = false
	a.stir()
	a.show(a.shelf[i])
	a.overlay.show(&question{"Save before closing?", a.doc.Title + " has changes that are not saved.", []*action{
		{help: "Save", do: func(a *app) { a.save(); a.closing = !a.dirty() }},
		{help: "Discard them", do: func(a *app) { a.unstash(); a.markSaved(); a.closing = true }},
		{help: "Cancel", do: func(*app) {}},
	}})
	return false
}
