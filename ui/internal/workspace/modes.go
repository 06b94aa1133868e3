package workspace

import (
	"aoiviz/engine/ranges"
	"aoiviz/internal/view"
)

// Mode returns what is drawn over the true state.
func (w *Workspace) Mode() view.Mode { return w.mode }

// SetMode changes the Mode. The solver's mode zooms in on the selected pawn, and leaving that mode zooms out again.
func (w *Workspace) SetMode(mode view.Mode) {
	switch v := &w.viewport; {
	case mode == w.mode:
	case mode == view.ModeSolver:
		v.beforeCloseUp, v.camera = v.camera, view.FitCamera(w.Snapshot().CloseUp(), v.area)
		w.playback.SetWorkerStep(0)
	case w.mode == view.ModeSolver:
		v.camera = v.beforeCloseUp
	}
	w.mode = mode
	w.playback.SetSolverJob(0)
}

// ToggleMode changes to a Mode, or back to the true state if that Mode is on already.
func (w *Workspace) ToggleMode(mode view.Mode) {
	if mode == w.mode {
		mode = view.ModeTruth
	}
	w.SetMode(mode)
}

// Building reports whether the user is editing the scene's initial state.
func (w *Workspace) Building() bool { return w.items.building }

// SetBuilding turns Build mode on or off. It reports false if the document cannot be edited in that way.
func (w *Workspace) SetBuilding(on bool) bool {
	if on && !w.editor.Editable() {
		w.toast.Show("Build mode works only on a scenario. Press Ctrl-N to start a new scenario.")
		return false
	}
	w.items.building = on
	if on {
		if w.mode == view.ModeSolver {
			w.SetMode(view.ModeTruth)
		}
		w.playback.PauseAt(0)
		w.comparison, w.layout = nil, DesignLayout
	}
	return true
}

// ShowsMatrix reports whether the matrix of observers by subjects is shown. It gives way to
// Build mode and to the solver's mode, and the Server layout does not have it.
func (w *Workspace) ShowsMatrix() bool {
	return w.matrix && !w.items.building && w.mode != view.ModeSolver && w.layout != ServerLayout
}

// SetMatrix opens or closes the matrix. Opening it leaves the solver's mode.
func (w *Workspace) SetMatrix(on bool) {
	if w.matrix = on; on && w.mode == view.ModeSolver {
		w.SetMode(view.ModeTruth)
	}
}

// Comparison returns the strategy that is shown beside the main one, if there is any.
func (w *Workspace) Comparison() (ranges.Strategy, bool) {
	if w.comparison == nil {
		return 0, false
	}
	return *w.comparison, true
}

// SetComparison shows a strategy beside the main one. Nil closes the split view.
func (w *Workspace) SetComparison(s *ranges.Strategy) {
	if (s == nil) != (w.comparison == nil) {
		w.viewport.FitToNextResult()
	}
	w.comparison = s
}

// ToggleComparison opens or closes the split view. It picks a strategy that contrasts with the main one.
func (w *Workspace) ToggleComparison() {
	switch main := w.editor.Settings().Engine.Ranges.Strategy; {
	case w.comparison != nil:
		w.SetComparison(nil)
	case main == ranges.A1 || main == ranges.A2:
		w.SetComparison(new(ranges.Naive))
	default:
		w.SetComparison(new(ranges.A2))
	}
}

// Cancel does what Esc does when nothing else is in progress. Each call leaves one
// more temporary state, from the innermost to the outermost.
func (w *Workspace) Cancel() {
	p := w.playback
	_, showsWorker := w.mode.Worker()
	_, looping := p.Loop()
	switch {
	case p.Stalled() && !w.showsPlayhead(): // give up a long tick or a long seek
		p.PauseAt(w.session.Result().Request.Step)
	case p.WorkerStep() > 0 || p.SolverJob() > 0 || showsWorker || w.stepper.recompute:
		p.SetWorkerStep(0)
		p.SetSolverJob(0)
		w.stepper.recompute = false
		if showsWorker {
			w.SetMode(view.ModeTruth)
		}
	case looping || w.overlays.HasHeatMap() || w.overlays.revealMap:
		p.SetLoop(nil)
		w.overlays = Overlays{editor: w.editor}
	case w.mode == view.ModeSolver:
		w.SetMode(view.ModeTruth)
	case w.viewport.sliceCm != nil:
		w.viewport.sliceCm = nil
	default:
		w.selection.ClearSubject()
	}
}
