package session

import (
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// runs is the document's history and, in the split view, the same history under another strategy.
type runs struct{ main, comparison *history.History }

func (r *runs) replace(h *history.History) { *r = runs{main: h} }

func (r *runs) each(do func(*history.History)) {
	do(r.main)
	if r.comparison != nil {
		do(r.comparison)
	}
}

// prepare chooses between a log's server and a simulation, creates or drops the comparison, and
// chooses whether a recording is computed again. The runs stop waiting for a tick when replaced is closed.
func (r *runs) prepare(request Request, replaced <-chan struct{}) {
	r.main = r.main.WithAuditOnly(request.AuditOnly)
	if !request.Compare {
		r.comparison = nil
	} else if r.comparison == nil || r.comparison.Config().Ranges.Strategy != request.Strategy {
		config := r.main.Config()
		config.Ranges.Strategy = request.Strategy
		r.comparison = r.main.WithConfig(config)
	}
	r.main.Recompute(request.Focus.Recompute)
	r.each(func(h *history.History) { h.SetInterrupt(replaced) })
}

// stepToward runs one tick toward a step, and reports whether all runs are there.
func (r *runs) stepToward(step int) bool {
	arrived := true
	r.each(func(h *history.History) { arrived = h.StepToward(step) && arrived })
	return arrived
}

// runAhead runs one more tick of the timeline, and reports whether there was any to run.
func (r *runs) runAhead() bool {
	ran := false
	r.each(func(h *history.History) { ran = h.RunAhead() || ran })
	return ran
}

func (r *runs) capture(request Request) *Result {
	doc := r.main.Document()
	result := &Result{Request: request, Document: doc, Run: view.CaptureRun(r.main, request.Focus, request.Filter), Map: doc.Map}
	if r.comparison != nil {
		result.Comparison = new(view.CaptureRun(r.comparison, result.Run.Snapshot.Focus, request.Filter))
	}
	if r.main.AuditOnly() {
		result.Log = r.main.EditedLog()
	}
	if request.RulePending {
		result.Run = result.Run.WithoutRule()
	}
	if doc.Map != nil {
		_, result.MapErr = doc.Map.Picture() // on this goroutine, since a large picture takes seconds to read
	}
	return result
}

// withTimelines returns a copy of result with the timelines as they are now.
func (r *runs) withTimelines(result Result) *Result {
	result.Run = result.Run.WithTimeline(r.main, result.Request.Filter)
	if r.comparison != nil {
		result.Comparison = new(result.Comparison.WithTimeline(r.comparison, result.Request.Filter))
	}
	return &result
}
