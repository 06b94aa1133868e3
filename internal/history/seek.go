package history

import (
	"cmp"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
)

// StepToward moves the cursor a tick nearer to step, and reports whether it is there.
func (h *History) StepToward(step int) bool {
	if h.showsRecorded() {
		h.shown.Seek(step)
		return true
	}
	if !h.cursor.framed || h.cursor.next != step+1 {
		h.approach(&h.cursor, step)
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

// Cursor returns the step that the cursor has just run, probed, and its View.
// That is for reading, and valid until the cursor moves.
func (h *History) Cursor() (int, document.View) {
	if h.showsRecorded() {
		return h.shown.Step(), h.shown
	}
	return h.cursor.next - 1, &h.cursor
}

// Engine returns the cursor's, or nil if that is in a recording.
func (h *History) Engine() *engine.Engine {
	if h.showsRecorded() {
		return nil
	}
	return h.cursor.Engine
}

// RunAhead runs a tick towards the end without moving the cursor, so
// that the timeline shows what is to come. It reports whether there was any to run.
func (h *History) RunAhead() bool {
	step := len(h.journal.all.Steps)
	if step >= h.Steps() {
		h.scout = runner{}
		return false
	}
	if h.Recorded() {
		h.ahead.Seek(step)
		h.note(step, h.ahead, nil)
		return true
	}
	if h.cursor.next == step && h.scout.next != step && h.cursor.Engine != nil {
		h.scout = h.cursor.clone()
	}
	h.approach(&h.scout, step)
	return true
}

// RunAheadTo is RunAhead until a step is on the timeline. In a scenario that may be past the end.
func (h *History) RunAheadTo(step int) {
	for len(h.journal.all.Steps) <= step {
		if !h.RunAhead() {
			h.Seek(step)
			return
		}
	}
}

// approach runs one step at or before target, from a keyframe if that is nearer.
func (h *History) approach(r *runner, target int) {
	if k := h.keyframes.before(target); r.Engine == nil || r.next > target || r.next < k.next {
		*r = k.clone()
	}
	step := r.next
	h.keyframes.offer(r)
	threaded := h.config.Ranges.Schedule == ranges.Threads
	control := h.control(step)
	control.Probe = threaded || r == &h.cursor
	r.step(h, control)
	if threaded && step == len(h.happened.outcomes) {
		h.happened.add(r.frame.Range, cmp.Or(h.keyframes.budget, DefaultBudget))
	}
	if step == len(h.journal.all.Steps) && !h.Recorded() {
		h.note(step, r, r.auditor)
	}
}

// note adds a step to the timeline.
func (h *History) note(step int, v document.View, a *audit.Auditor) {
	t := &h.journal.all
	if h.journal.add(v.Frame(), a); h.recorded != nil && !h.Recorded() && t.Differs == nil && step < h.doc.Steps() {
		if h.ahead.Seek(step); h.ahead.Differs(v.Frame()) {
			t.Differs = new(v.Frame().Tick)
		}
	}
	for _, x := range h.doc.Expected(v.Frame().Tick) {
		t.Checks = append(t.Checks, Check{x, explain.CheckExpectation(v, x)})
	}
	last := step == h.Steps()-1 && !h.doc.Growing()
	if last {
		t.Open = append(t.Open, v.Drain()...)
	}
	const refitEvery = 200
	if a != nil && (last || step%refitEvery == 0) {
		t.Fit = a.EstimateFit()
	}
}
