package ui

import (
	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// runs is the history on show and, in the split view, the same one under a
// rival strategy.
type runs struct{ main, rival *history.History }

func (r *runs) replace(h *history.History) { *r = runs{main: h} }

// pair makes or drops the rival.
func (r *runs) pair(split bool, strategy ranges.Strategy) {
	if !split {
		r.rival = nil
	} else if r.rival == nil || r.rival.Config().Ranges.Strategy != strategy {
		config := r.main.Config()
		config.Ranges.Strategy = strategy
		r.rival = r.main.WithConfig(config)
	}
}

func (r *runs) edit(step int, c engine.Command) {
	r.main.Edit(step, c)
	if r.rival != nil {
		r.rival.Edit(step, c)
	}
}

func (r *runs) revise(doc *document.Document) {
	r.main.Revise(doc)
	if r.rival != nil {
		r.rival.Revise(doc)
	}
}

func (r *runs) toward(step int) bool {
	there := r.main.StepToward(step)
	return (r.rival == nil || r.rival.StepToward(step)) && there
}

func (r *runs) scout() bool {
	more := r.main.RunAhead()
	return r.rival != nil && r.rival.RunAhead() || more
}

func (r *runs) look(asked request) *result {
	v := &result{request: asked, doc: r.main.Document(), RunView: view.CaptureRun(r.main, asked.focus, asked.only)}
	if r.rival != nil {
		v.rivalSide = new(view.CaptureRun(r.rival, v.Snapshot.Focus, asked.only))
	}
	if v.doc.Map != nil {
		v.backdrop = v.doc.Map
		_, v.backdropErr = v.backdrop.Picture() // here, since a large one takes seconds
	}
	return v
}

// update returns v with what the scouts have found since.
func (r *runs) update(v result) *result {
	v.RunView = v.WithTimeline(r.main, v.only)
	if r.rival != nil {
		v.rivalSide = new(v.rivalSide.WithTimeline(r.rival, v.only))
	}
	return &v
}
