package workspace

import (
	"fmt"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// SetSetting changes a setting, and shows any warning about the new settings.
func (w *Workspace) SetSetting(key settings.Key, value string) error {
	version, oldStrategy := w.editor.Version(), w.editor.Settings().Engine.Ranges.Strategy
	if err := w.editor.SetSetting(key, value); err != nil || w.editor.Version() == version {
		return err
	}
	s := w.editor.Settings()
	if w.comparison != nil && *w.comparison == s.Engine.Ranges.Strategy {
		w.comparison = &oldStrategy // the two sides change places
	}
	w.playback.SetWorkerStep(0)
	w.toast.Show(strings.Join(s.Warnings(), "\n"))
	return nil
}

// Undo takes back the latest edit.
func (w *Workspace) Undo() { w.stepUndo(w.editor.Undo, "There is nothing to undo.") }

// Redo repeats the edit that was last undone.
func (w *Workspace) Redo() { w.stepUndo(w.editor.Redo, "There is nothing to redo.") }

func (w *Workspace) stepUndo(step func() (bool, error), ifNone string) {
	defer w.items.deselectIfShifted()()
	if found, err := step(); !found {
		w.toast.Show(ifNone)
	} else if w.toast.OK(err) {
		w.playback.SetWorkerStep(0)
	}
}

// RestartServer starts the server program again, which picks up a changed binary.
func (w *Workspace) RestartServer() {
	if _, served := w.editor.Document().Served(); !served {
		w.toast.Show("No server program is running. To run one, start aoiviz with --server.")
		return
	}
	w.session.RestartServer()
	w.toast.Show("Starting the server again.")
}

// reload changes to a new reading of the document's file, and stays on the same tick.
func (w *Workspace) reload(doc *document.Document) {
	tick := w.editor.Document().Tick(w.playback.Step())
	defer w.items.deselectIfShifted()()
	w.editor.Reload(doc)
	w.playback.ResetZoom()
	w.playback.SetLoop(nil)
	w.playback.Seek(doc.StepAt(tick))
}

// PinExpectation adds an expectation that the observer sees the subject on this tick, or
// does not see it. If the scenario has that expectation already, it is removed.
func (w *Workspace) PinExpectation(sees bool) {
	f := w.Snapshot().Focus
	w.ToggleExpectation(document.Expectation{Tick: world.Tick(w.playback.Step()), Observer: f.Observer, Subject: f.Subject, Sees: sees})
}

// ToggleExpectation adds an expectation to the scenario, or removes it if it is there already.
func (w *Workspace) ToggleExpectation(x document.Expectation) {
	switch {
	case !w.editor.Editable():
		w.toast.Show("Only a scenario can have expectations.")
	case x.Observer == "" && x.Team == "" || x.Subject == "" || x.Subject == x.Observer:
		w.toast.Show("First click or point at the entity that the observer must see, or must not see.")
	default:
		w.playback.Pause()
		w.selection.SetSubject(x.Subject)
		item := yamledit.Expectation{Tick: int(x.Tick), Until: int(x.Until), Observer: x.Observer, Team: x.Team, Subject: x.Subject, Sees: x.Sees}
		added := false
		if w.toast.OK(w.editor.EditScenario(int(x.Last()), func(text *yamledit.Editor) { added = text.ToggleExpectation(item) })) {
			w.toast.Show(fmt.Sprintf("%s: %s.", textfmt.Either(added, "Pinned", "No longer pinned"), view.DescribeExpectation(x)))
		}
	}
}
