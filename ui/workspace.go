package ui

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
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
	focus   view.Focus
	errand  *errand // nil unless a pawn is being walked
	opening bool    // it is yet to go to its first finding, as the document asks

	mode view.Mode

	job       int  // as render.Scene has it
	recompute bool // a recording's worker steps
	filtered  bool // the timeline, to the selected entity
	sliceCm   *float64
	split     bool
	rival     ranges.Strategy

	// What studies have found.
	revealing bool // where the selected entity is first seen from
	heat      *view.Overlay
	reading   string

	camera   view.Camera
	wide     view.Camera  // to go back to from the solver's close-up
	tracking bool         // the selected entity
	framed   bool         // the camera has had its first look
	arrival  *view.JumpTo // to finish once its tick is on show
	zoom     *view.Span   // of the timeline; nil shows all
	scroll   map[view.ListID]int
}

// source is how to open a file again.
type source struct {
	name    string
	options replays.Options
}

// adopt takes from a new view what only running the tick could tell.
func (w *workspace) adopt(v *result, canvas display.Rect, held bool) {
	if f := v.focus; f.Observer == w.focus.Observer && f.Selected == w.focus.Selected {
		w.focus.Observer = v.Snapshot.Focus.Observer
		w.focus.Selected = v.Snapshot.Focus.Selected
	}
	if !w.framed && v.split == w.split {
		w.camera = view.FitCamera(v.Snapshot.InitialArea(w.doc.InitialBounds, logOf(w.doc) == nil), canvas)
		w.framed = true
	}
	if worker, ok := w.mode.Worker(); ok && worker >= v.Snapshot.Config.Ranges.Workers {
		w.mode = view.ModeTruth
	}
	w.direct(v, canvas)
	if b, alive := v.Snapshot.Body(w.focus.Selected); alive && w.tracking && !held {
		w.camera.CentreOn(b.Pos)
	}
	if v.focus.TraceSolver && w.mode == view.ModeSolver && w.playing && w.errand == nil {
		w.camera.EnsureVisible(geom.Around(v.Snapshot.CloseUp().Centre(), 0), canvas)
	}
	if w.opening && len(v.Findings) > 0 {
		w.jump(view.JumpToFinding(v.Findings[0]))
	}
	if to := w.arrival; to != nil && v.step == w.step {
		observer, _ := v.Snapshot.Body(to.Observer)
		if subject, alive := v.Snapshot.Body(to.Subject); alive && observer.Alive {
			w.camera.EnsureVisible(geom.Around(observer.Pos, 0).Union(geom.Around(subject.Pos, 0)), canvas)
		}
		w.arrival = nil
		if to.Finding != nil {
			w.inside = v.Snapshot.CauseStep(to.Finding)
		}
	}
	w.opening = w.opening && len(v.Findings) == 0 && len(v.Timeline.Steps) < w.doc.Steps()
}

// direct follows a demo's cues while it plays. Paused, the camera and the selection are the user's.
func (w *workspace) direct(v *result, canvas display.Rect) {
	if !w.playing || v.step == w.directed {
		return
	}
	d := view.CuesAt(w.doc, v.Snapshot.Tick)
	w.directed = v.step
	if d.SelectChanged {
		w.focus = d.Focus(w.focus, func(id string) bool { b, _ := v.Snapshot.Body(id); return b.Player })
	}
	if d.ViewChanged {
		w.mode = d.Mode()
	}
	if d.CameraMoving {
		w.camera = d.Camera(view.FitCamera(v.Snapshot.InitialArea(w.doc.InitialBounds, true), canvas), v.Snapshot, canvas)
	}
}

// choose selects an entity: to look through its eyes, or else as the observer's subject.
func (w *workspace) choose(id string, observes bool) {
	if observes {
		w.focus = view.Focus{Observer: id, Selected: id, ObserverFixed: true}
		return
	}
	w.focus.Selected = id
	if id != w.focus.Observer {
		w.focus.Subject = id
	}
}
