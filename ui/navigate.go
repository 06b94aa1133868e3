package ui

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// jump goes to an event or finding, and looks at its pair.
func (w *workspace) jump(to view.JumpTo) {
	w.stop(w.doc.StepAt(to.Tick))
	if to.Observer == "" {
		return
	}
	selected := to.Observer
	if w.focus.Selected == to.Subject {
		selected = to.Subject // so that a filtered timeline stays as it is
	}
	w.focus = view.Focus{Observer: to.Observer, Subject: to.Subject, Selected: selected, ObserverFixed: true}
	w.arrival = &to
}

// follow is jump, for the user: a pointer that rests on some entity must not
// take the pair's place in the inspector.
func (a *app) follow(to view.JumpTo) {
	a.jump(to)
	a.pointer.parked = true
	if a.caughtUp() {
		a.adopt(a.view, a.canvas(), false) // its tick is on show already
	}
}

// nextFinding goes to the one after that which is on show, or the one before.
// Past the last, it goes round.
func (a *app) nextFinding(backward bool) {
	findings := a.view.Findings
	a.scroll = nil
	if len(findings) == 0 && a.view.rivalSide != nil {
		findings = a.view.rivalSide.Findings
	}
	if len(findings) == 0 {
		a.nextUnmet()
		return
	}
	now, next := a.doc.Tick(a.step), 0
	for i, f := range findings {
		onShow := f.From == now && f.Observer == a.focus.Observer && f.Subject == a.focus.Subject
		if f.From < now || onShow && !backward {
			next = i + 1
		} else if onShow {
			next = i
			break
		}
	}
	if backward {
		next += len(findings) - 1
	}
	a.follow(view.JumpToFinding(findings[next%len(findings)]))
}

// nextUnmet goes to the next expectation that failed, or round to the first.
func (a *app) nextUnmet() {
	unmet := a.view.Timeline.Unmet()
	if len(unmet) == 0 {
		a.overlay.say("There are no findings to go to" + textfmt.Either(len(a.view.Timeline.Steps) < a.doc.Steps(), " so far.", "."))
		return
	}
	c := unmet[max(slices.IndexFunc(unmet, func(c history.Check) bool { return c.Tick > a.doc.Tick(a.step) }), 0)]
	a.follow(view.JumpTo{Tick: c.Tick, Observer: c.Observer, Subject: c.Subject})
}

// stepWorkers moves one worker step on or back, into the next tick that has any
// if this one has no more.
func (a *app) stepWorkers(by int) {
	if by == 0 {
		return
	}
	a.playing = false
	if !a.caughtUp() {
		return
	}
	if a.mode == view.ModeSolver {
		a.stepJobs(by)
		return
	}
	if a.view.Snapshot.Recorded {
		a.recompute = true
		return
	}
	steps := a.view.Snapshot.WorkerSteps()
	next := min(a.inside, steps) + by
	if a.inside == 0 && by < 0 {
		next = steps
	}
	if 1 <= next && next <= steps {
		a.inside = next
		return
	}
	ticks := a.view.Timeline.Steps
	for step := a.step + by; 0 <= step && step < len(ticks); step += by {
		if ticks[step].Busy {
			a.seek(step)
			if by > 0 {
				a.inside = 1
			} else {
				a.inside = math.MaxInt // the last, however many there turn out to be
			}
			return
		}
	}
	a.overlay.say("The workers have nothing more to do that way.")
}

// shownInside is the worker step to draw. It belongs to the tick that was asked
// for, which the view may not have reached.
func (a *app) shownInside() int {
	if a.view.step != a.step {
		return 0
	}
	return a.inside
}

// fit frames all that is in the world now, but never so tightly that a lone
// entity loses its surroundings.
func (a *app) fit() {
	area, found := a.view.Snapshot.Bounds()
	if !found || a.view.Snapshot.World.Level != nil {
		area = a.doc.InitialBounds
	}
	width, height := a.doc.InitialBounds.Min.To(a.doc.InitialBounds.Max)
	leastCm := min(max(width, height)/4, int64(a.settings.Engine.Interest.LeaveCm))
	area = area.Union(geom.Around(area.Centre(), int32(leastCm)))
	a.camera = view.FitCamera(a.view.Snapshot.InitialArea(area, logOf(a.doc) == nil), a.canvas())
	a.zoom = nil
}

func (a *app) toggleTracking() {
	a.tracking = !a.tracking
	if b, alive := a.view.Snapshot.Body(a.focus.Selected); alive && a.tracking {
		a.camera.CentreOn(b.Pos)
	}
	a.overlay.say(textfmt.Either(a.tracking, "The camera follows the selected entity.", "The camera stays."))
}

// dismiss undoes the most recent kind of thing that is in the way.
func (a *app) dismiss() {
	_, showsWorker := a.mode.Worker()
	switch chore := a.latestChore((*chore).cancellable); {
	case a.overlay.modal():
	case a.tool != nil:
		a.tool, a.sketch = nil, nil
	case chore != nil:
		a.dropChore(chore)
	case a.loading != nil:
		a.stopLoading()
	case a.inside > 0 || showsWorker || a.job > 0 || a.recompute:
		a.inside, a.job, a.recompute = 0, 0, false
		if showsWorker {
			a.mode = view.ModeTruth
		}
	case a.interval != nil || a.heat != nil || a.revealing:
		a.interval, a.heat, a.revealing, a.reading = nil, nil, false, ""
	case a.mode == view.ModeSolver:
		a.setMode(view.ModeTruth)
	case a.sliceCm != nil:
		a.sliceCm = nil
	default:
		a.focus.Subject = ""
		a.focus.Selected = a.focus.Observer
		a.picked = yamledit.Ref{}
	}
	a.overlay = overlay{}
}
