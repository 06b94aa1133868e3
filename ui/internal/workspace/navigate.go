package workspace

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/solver"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// JumpTo goes to an event or a finding, and focuses on its pair.
func (w *Workspace) JumpTo(to view.JumpTo) {
	w.startJump(to)
	w.selection.hoverSuspended = true
	if w.CaughtUp() { // its tick is shown already
		w.finishJump()
	}
}

func (w *Workspace) startJump(to view.JumpTo) {
	w.playback.PauseAt(w.editor.Document().StepAt(to.Tick))
	if to.Observer != "" {
		w.selection.selectPair(to.Observer, to.Subject)
		w.pendingJump = &to
	}
}

// finishJump does the part of a jump that needs the tick's Snapshot.
func (w *Workspace) finishJump() {
	to, snapshot := w.pendingJump, w.Snapshot()
	if to == nil {
		return
	}
	w.pendingJump = nil
	observer, _ := snapshot.Body(to.Observer)
	if subject, alive := snapshot.Body(to.Subject); alive && observer.Alive {
		w.viewport.ensureVisible(geom.Around(observer.Pos, 0).Union(geom.Around(subject.Pos, 0)))
	}
	if to.Finding != nil {
		w.playback.SetWorkerStep(snapshot.CauseStep(to.Finding))
	}
}

// NextFinding goes to the next or the previous finding, and wraps around at the end.
// If there are no findings, it goes to the next expectation that failed.
func (w *Workspace) NextFinding(backward bool) {
	w.ResetScroll()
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
		w.stepSolverJob(by)
	case w.Snapshot().Recorded: // a recording has no worker steps until it is computed again
		w.recompute = true
	default:
		w.stepWorker(by)
	}
}

// stepWorker continues into the nearest tick that has worker steps, when this tick has no more.
func (w *Workspace) stepWorker(by int) {
	p, count := w.playback, w.Snapshot().WorkerSteps()
	next := min(p.WorkerStep(), count) + by
	if p.WorkerStep() == 0 && by < 0 {
		next = count
	}
	if 1 <= next && next <= count {
		p.SetWorkerStep(next)
		return
	}
	entry := 1
	if by < 0 {
		entry = math.MaxInt // the last step, however many there turn out to be
	}
	ticks := w.session.Result().Run.Timeline.Steps
	for step := p.Step() + by; 0 <= step && step < len(ticks); step += by {
		if ticks[step].Busy {
			p.Seek(step)
			p.SetWorkerStep(entry)
			return
		}
	}
	w.toast.Show(textfmt.Either(by > 0, "No later worker steps.", "No earlier worker steps."))
}

// stepSolverJob continues into the next or the previous tick, when this tick has no more jobs.
func (w *Workspace) stepSolverJob(by int) {
	p, count := w.playback, len(solver.Chain())
	job := p.SolverJob() + by
	switch {
	case job > count:
		p.Seek(p.Step() + 1)
		job = 1
	case job == 0 && p.Step() > 0:
		p.Seek(p.Step() - 1)
		job = count
	case job < 0:
		job = count
	}
	p.SetSolverJob(job)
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

// ScrollList scrolls a list by a number of notches. With 0, it holds the list where it is.
func (w *Workspace) ScrollList(list view.ScrollList, notches int) {
	w.scroll[list.List] = list.First + notches*list.RowsPerNotch
}

// ResetScroll makes the lists follow the playhead again.
func (w *Workspace) ResetScroll() { clear(w.scroll) }
