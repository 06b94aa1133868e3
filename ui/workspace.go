package ui

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/render"
	"aoiviz/replays"
)

// workspace is one open document and the user's place in it. It is kept while
// another is on show, so that changing scenario loses nothing.
type workspace struct {
	doc      *document.Document
	settings settings.Settings
	source   *source // nil unless it is a file
	standIn  bool    // for a file that is still to come
	feed
	editor
	filed
	builder

	playback
	focus   render.Focus
	errand  *errand // nil unless a pawn is being walked
	opening bool    // it is yet to go to its first finding, as the document asks

	// What is drawn over the truth: one of these three, or none.
	worker  *int // its replica
	client  bool // the observer's
	solving bool // the selected pawn's way through the solver

	job       int  // as render.Scene has it
	recompute bool // a recording's worker steps
	filtered  bool // the timeline, to the selected entity
	sliceCm   *float64
	split     bool
	rival     ranges.Strategy

	// What studies have found.
	revealing bool // where the selected entity is first seen from
	heat      *render.Overlay
	reading   string

	camera   render.Camera
	wide     render.Camera // to go back to from the solver's close-up
	tracking bool          // the selected entity
	framed   bool          // the camera has had its first look
	arrival  *render.Jump  // to finish once its tick is on show
	zoom     *render.Span  // of the timeline; nil shows all
	scroll   *int          // of the findings; nil follows the tick
}

// source is how to open a file again.
type source struct {
	name    string
	options replays.Options
}

// adopt takes from a new view what only running the tick could tell.
func (w *workspace) adopt(v *view, canvas display.Rect, held bool) {
	if f := v.focus; f.Observer == w.focus.Observer && f.Selected == w.focus.Selected {
		w.focus.Observer = v.Moment.Focus.Observer
		w.focus.Selected = v.Moment.Focus.Selected
	}
	if !w.framed && v.split == w.split {
		w.camera = render.Fit(v.Moment.Opening(w.doc.InitialBounds, logOf(w.doc) == nil), canvas)
		w.framed = true
	}
	if w.worker != nil && *w.worker >= v.Moment.Config.Ranges.Workers {
		w.worker = nil
	}
	w.direct(v, canvas)
	if b, alive := v.Moment.Body(w.focus.Selected); alive && w.tracking && !held {
		w.camera.Centre(b.Pos)
	}
	if v.focus.Solve && w.solving && w.playing && w.errand == nil {
		w.camera.Reveal(geom.Around(v.Moment.CloseUp().Centre(), 0), canvas)
	}
	if w.opening && len(v.Findings) > 0 {
		w.jump(*render.JumpTo(v.Findings[0]))
	}
	if to := w.arrival; to != nil && v.step == w.step {
		observer, _ := v.Moment.Body(to.Observer)
		if subject, alive := v.Moment.Body(to.Subject); alive && observer.Alive {
			w.camera.Reveal(geom.Around(observer.Pos, 0).Union(geom.Around(subject.Pos, 0)), canvas)
		}
		w.arrival = nil
		if to.Finding != nil {
			w.inside = v.Moment.Cause(to.Finding)
		}
	}
	w.opening = w.opening && len(v.Findings) == 0 && len(v.Timeline.Steps) < w.doc.Steps()
}

// direct follows a demo's cues while it plays. Paused, the camera and the selection are the user's.
func (w *workspace) direct(v *view, canvas display.Rect) {
	if !w.playing || v.step == w.directed {
		return
	}
	d := render.Direct(w.doc, v.Moment.Tick)
	w.directed = v.step
	if d.Selecting {
		w.focus = d.Focus(w.focus, func(id string) bool { b, _ := v.Moment.Body(id); return b.Player })
	}
	if d.Viewing {
		w.client = d.View == document.ClientView
		w.solving = d.View == document.SolverView
	}
	if d.Moving {
		w.camera = d.Camera(render.Fit(v.Moment.Opening(w.doc.InitialBounds, true), canvas), v.Moment, canvas)
	}
}

// choose selects an entity: to look through its eyes, or else as the observer's subject.
func (w *workspace) choose(id string, observes bool) {
	if observes {
		w.focus = render.Focus{Observer: id, Selected: id, Chosen: true}
		return
	}
	w.focus.Selected = id
	if id != w.focus.Observer {
		w.focus.Subject = id
	}
}
