package workspace

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// JumpTo goes to an event or a finding, and focuses on its pair.
func (w *Workspace) JumpTo(to view.JumpTo) {
	w.jumper.start(to, w.editor.Document())
	w.selection.hoverSuspended = true
	if w.CaughtUp() { // its tick is shown already
		w.jumper.finish(w.Snapshot())
	}
}

// NextFinding goes to the next or the previous finding, and wraps around at the end.
// If there are no findings, it goes to the next expectation that failed.
func (w *Workspace) NextFinding(backward bool) {
	w.Scroll().Reset()
	result, doc, focus := w.session.Result(), w.editor.Document(), w.selection.focus
	now, findings := doc.Tick(w.playback.Step()), result.Run.Findings
	if fails := func(f *oracle.Finding) bool { return !f.Tolerated }; w.ShowsServer() && slices.ContainsFunc(findings, fails) {
		findings = slices.DeleteFunc(slices.Clone(findings), func(f *oracle.Finding) bool { return f.Tolerated }) // late events would bury the others
	}
	if len(findings) == 0 && result.Comparison != nil {
		findings = result.Comparison.Findings
	}
	if len(findings) == 0 {
		timeline := &result.Run.Timeline
		if unmet := timeline.Unmet(); len(unmet) > 0 {
			next := slices.IndexFunc(unmet, func(c explain.Check) bool { return c.FailedTick > now })
			w.JumpTo(view.JumpToCheck(unmet[max(next, 0)]))
		} else {
			w.toast.Show("There are no findings" + textfmt.Either(len(timeline.Steps) < doc.Steps(), " so far.", "."))
		}
		return
	}
	next := 0
	for i, f := range findings {
		shown := f.From == now && f.Observer == focus.Observer && f.Subject == focus.Subject
		if f.From < now || shown && !backward {
			next = i + 1
		} else if shown {
			next = i
			break
		}
	}
	if backward {
		next += len(findings) - 1
	}
	w.JumpTo(view.JumpToFinding(findings[next%len(findings)]))
}

// StepThroughTick moves by one worker step, or by one job in the solver's mode. By is 1 or -1.
func (w *Workspace) StepThroughTick(by int) {
	w.playback.Pause()
	switch {
	case !w.CaughtUp():
	case w.mode == view.ModeSolver:
		w.stepper.stepSolverJob(by)
	case w.Snapshot().Recorded: // a recording has no worker steps until it is computed again
		w.stepper.recompute = true
	default:
		w.stepper.stepWorker(by)
	}
}

// FitAll shows the whole timeline, and all that is in the world now. It never
// zooms in so far that a lone entity loses its surroundings.
func (w *Workspace) FitAll() {
	initial := w.editor.Document().InitialBounds
	area, found := w.Snapshot().Bounds()
	if !found || w.Snapshot().World.Level != nil {
		area = initial
	}
	width, height := initial.Min.To(initial.Max)
	minRadiusCm := min(max(width, height)/4, int64(w.editor.Settings().Engine.Interest.LeaveCm))
	w.viewport.camera = view.FitCamera(w.padded(area.Union(geom.Around(area.Centre(), int32(minRadiusCm)))), w.viewport.area)
	w.playback.ResetZoom()
}

// ToggleTracking makes the camera follow the selected entity, or stop following it.
func (w *Workspace) ToggleTracking() {
	v := &w.viewport
	v.tracking = !v.tracking
	if b, alive := w.Snapshot().Body(w.selection.focus.Selected); alive && v.tracking {
		v.camera.CentreOn(b.Pos)
	}
	w.toast.Show(textfmt.Either(v.tracking, "The camera follows the selected entity.", "The camera no longer follows the selected entity."))
}
