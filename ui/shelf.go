package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/replays"
)

// shelve adds a document, and shows it.
func (a *app) shelve(doc *document.Document) {
	w := &workspace{
		doc: doc, settings: doc.Settings, feed: newFeed(doc), opening: doc.OpensAtFinding,
		camera:   view.FitCamera(doc.InitialBounds, display.R(0, 0, usualWidth, usualHeight)),
		playback: playback{playing: !doc.OpensAtFinding, tailing: doc.Growing(), speed: 1, directed: -1, clock: time.Now()},
	}
	w.markSaved()
	a.shelf = append(a.shelf, w)
	a.show(w)
	a.overlay.say(strings.Join(doc.Settings.Warnings(), "\n"))
}

func (a *app) unshelve(w *workspace) {
	w.session.close()
	a.shelf = slices.DeleteFunc(a.shelf, func(other *workspace) bool { return other == w })
}

func (a *app) show(next *workspace) {
	if a.workspace != nil && a.workspace != next {
		a.interrupt()
		a.park()
	}
	a.workspace, a.hit = next, view.Hit{}

	a.stir()
}

// interrupt ends the drag, sheet or typing that is under way, before what it acts on goes.
func (a *app) interrupt() {
	a.release()
	a.overlay.show(nil)
	a.panel.blur()
}

// replace gives a workspace another reading of its file, and keeps the user's place.
func (a *app) replace(w *workspace, doc *document.Document) {
	tick := w.doc.Tick(w.step)
	if doc.Unbounded() {
		if w == a.workspace {
			a.interrupt()
		}
		a.overlay.say(filepath.Base(doc.Name) + " changed on disk, and has been read again." + textfmt.Either(w.dirty(), " Ctrl-Z brings back your unsaved edits.", ""))
		w.keepRevision()
		defer w.markSaved()
	}
	w.changed()
	if !w.doc.Partial {
		w.settings = doc.Settings
	}
	w.doc, w.zoom, w.interval = doc, nil, nil
	w.seek(doc.StepAt(tick))
	s := w.settings
	w.change(func(r *runs) { r.replace(r.main.With(doc, s)) })

}

// visit shows a document that is on the shelf, or else a bundled one.
func (a *app) visit(name string) {
	if i := slices.IndexFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); i >= 0 {
		a.show(a.shelf[i])
	} else if doc, err := replays.OpenBundled(name); a.try(err) {
		a.shelve(doc)
	}
}
