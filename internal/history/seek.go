package history

import (
	"cmp"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// StepToward moves the cursor one tick nearer to step, and reports whether it has arrived.
func (h *History) StepToward(step int) bool {
	if h.showsRecorded() {
		h.cursorPlayer.Seek(step)
		return true
	}
	if !h.cursor.hasFrame || h.cursor.next != step+1 {
		h.stepRunner(&h.cursor, step)
	}
	return h.cursor.next == step+1
}

// Seek moves the cursor all the way to step, and returns its View.
func (h *History) Seek(step int) document.View {
	for arrived := false; !arrived; {
		arrived = h.StepToward(step)
	}
	_, v := h.Cursor()
	return v
}

// Cursor returns the step that the cursor has just run, and its View, which includes
// the workers' steps. The View is read-only, and is valid until the cursor moves.
func (h *History) Cursor() (int, document.View) {
	if h.showsRecorded() {
		return h.cursorPlayer.Step(), h.cursorPlayer
	}
	return h.cursor.next - 1, &h.cursor
}

// Engine returns the cursor's Engine, or nil if the cursor is playing back a recording.
func (h *History) Engine() *engine.Engine {
	if h.showsRecorded() {
		return nil
	}
	return h.cursor.Engine
}

// RunAhead runs a tick towards the end without moving the cursor, so
// that the timeline shows what is to come. It reports whether there was a tick to run.
func (h *History) RunAhead() bool {
	step := len(h.journal.all.Steps)
	if step >= h.Steps() {
		h.lookahead = runner{}
		return false
	}
	if h.Recorded() {
		h.timelinePlayer.Seek(step)
		h.addToTimeline(step, h.timelinePlayer, nil)
		return true
	}
	if h.cursor.next == step && h.lookahead.next != step && h.cursor.Engine != nil && h.cursor.running == nil {
		h.lookahead = h.cursor.clone()
	}
	h.stepRunner(&h.lookahead, step)
	return true
}

// RunAheadTo calls RunAhead until a step is on the timeline. In a scenario, the step may be past the end.
func (h *History) RunAheadTo(step int) {
	for len(h.journal.all.Steps) <= step {
		if !h.RunAhead() {
			h.Seek(step)
			return
		}
	}
}

// stepRunner runs one step towards target. It first restores a keyframe, if the
// runner is past target or the keyframe is nearer.
func (h *History) stepRunner(r *runner, target int) {
	if k := h.keyframes.atOrBefore(target); r.Engine == nil || r.next > target || r.next < k.next {
		*r = k.clone()
	}
	step := r.next
	if r.running == nil {
		h.keyframes.addIfDue(r)
	}
	threaded := h.config.Ranges.Schedule == ranges.Threads && !h.auditOnly
	control := h.control(step)
	control.Probe = threaded || r == &h.cursor
	if h.interrupt == nil {
		r.step(h, control)
	} else if !r.stepInBackground(h, control) {
		return
	}
	if threaded && step == len(h.threadLog.outcomes) {
		h.threadLog.add(r.frame.Range, cmp.Or(h.keyframes.budget, DefaultBudget))
		h.abandonRunning(step) // its threads may have done something else
	}
	if step == len(h.journal.all.Steps) && !h.Recorded() {
		h.addToTimeline(step, r, r.auditor)
	}
}

// addToTimeline adds a step's events, findings and expectations to the timeline.
func (h *History) addToTimeline(step int, v document.View, a *audit.Auditor) {
	t := &h.journal.all
	if h.journal.add(v.Frame(), a); h.auditOnly {
		return
	}
	if h.recorded != nil && !h.Recorded() && t.Differs == nil && step < h.doc.Steps() {
		if h.timelinePlayer.Seek(step); h.timelinePlayer.Differs(v.Frame()) {
			t.Differs = new(v.Frame().Tick)
		}
	}
	h.journal.checker.Step(h.doc, v)
	t.Checks = h.journal.checker.Checks()
	last := step == h.Steps()-1 && !h.doc.Growing()
	if last {
		t.Open = append(t.Open, v.Drain()...)
	}
	const refitEvery = 200
	if a != nil && (last || step%refitEvery == 0) {
		t.Fit = a.EstimateFit()
	}
}
