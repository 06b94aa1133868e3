package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/render"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/history"
	"aoiviz/internal/words"
)

// shelve adds a document, and shows it.
func (a *app) shelve(doc *replays.Document) {
	w := &workspace{
		doc: doc, settings: doc.Settings, parked: history.New(doc, doc.Settings.Engine, history.DefaultBudget),
		playback: playback{playing: !doc.OpensAtFinding, tailing: doc.Live(), speed: 1, directed: -1}, opening: doc.OpensAtFinding,
	}
	w.markSaved()
	a.shelf = append(a.shelf, w)
	a.show(w)
	a.overlay.say(strings.Join(doc.Settings.Warnings(), "\n"))
}

func (a *app) show(next *workspace) {
	last := a.workspace
	a.changes = append(a.changes, func(r *runs) {
		if last != nil {
			last.parked = r.main.Under(r.main.Config()) // the edits, without the keyframes
		}
		r.replace(next.parked)
	})
	a.workspace, a.hot = next, render.Hot{}
	a.panel.load(next.settings)
}

// replace gives a workspace another reading of its file, and keeps the user's place.
func (a *app) replace(w *workspace, doc *replays.Document) {
	tick := w.doc.Tick(w.step)
	if doc.Endless {
		a.overlay.say(filepath.Base(doc.Name) + " changed on disk, and has been read again." + words.Either(w.dirty(), " Ctrl-Z brings back your unsaved edits.", ""))
		w.done, w.undone = append(w.done, w.revision()), nil
		defer w.markSaved()
	}
	w.changed()
	if !w.doc.Provisional {
		w.settings = doc.Settings
	}
	w.doc, w.zoom = doc, nil
	w.seek(doc.StepAt(tick))
	s, shown := w.settings, w == a.workspace
	a.changes = append(a.changes, func(r *runs) {
		if shown {
			r.replace(r.main.With(doc, s))
		} else {
			w.parked = w.parked.With(doc, s)
		}
	})
	a.panel.load(a.settings)
}

// visit shows a document that is on the shelf, or else a bundled one.
func (a *app) visit(name string) {
	if i := slices.IndexFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); i >= 0 {
		a.show(a.shelf[i])
	} else if doc, err := replays.OpenBundled(name); err != nil {
		a.overlay.say(err.Error())
	} else {
		a.shelve(doc)
	}
}
