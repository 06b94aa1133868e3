package workspace

import "aoiviz/internal/view"

// ShowsServer reports whether the window shows what a log's own server did. Otherwise it shows
// aoiviz's simulation. The client's view, the solver's view and a comparison all need the simulation.
func (w *Workspace) ShowsServer() bool {
	return w.layout == ServerLayout && w.mode == view.ModeTruth && w.comparison == nil && w.editor.Document().HasServerEvents()
}

// Simulate changes from a server's own events to a simulation of the same moves, in the Sync layout.
func (w *Workspace) Simulate() {
	if w.ShowsServer() {
		w.SetLayout(SyncLayout)
	}
}

// SetRulePending says whether a log's rule is still being learned. No findings are shown until it is known.
func (w *Workspace) SetRulePending(pending bool) { w.rulePending = pending }

// ShowEntity selects an entity, and brings it into view. If the entity is not in the world
// now, the playhead first goes to firstStep.
func (w *Workspace) ShowEntity(id string, firstStep int) {
	if _, alive := w.Snapshot().Body(id); !alive {
		w.playback.PauseAt(firstStep)
	}
	w.jumper.pendingEntity = id
	if w.CaughtUp() {
		w.jumper.finishShowEntity(w.Snapshot())
	}
}

// RevealPair moves the camera, if that is needed to show the observer and the subject.
func (w *Workspace) RevealPair() {
	if focus := w.selection.focus; w.jumper.pendingJump == nil {
		w.jumper.pendingJump = &view.JumpTo{Observer: focus.Observer, Subject: focus.Subject}
	}
	if w.CaughtUp() {
		w.jumper.finish(w.Snapshot())
	}
}
