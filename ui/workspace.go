package ui

import (
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/render"
	"aoiviz/render/display"
	"aoiviz/replays"
	"aoiviz/replays/history"
	"aoiviz/replays/settings"
)

// workspace is one open document and the user's place in it. It is kept while
// another is on show, so that changing scenario loses nothing.
type workspace struct {
	doc      *replays.Document
	settings settings.Settings
	source   *source          // nil unless it is a file
	standIn  bool             // for a file that is still to come
	parked   *history.History // its edits meanwhile; the session's to touch

	playback
	focus     render.Focus
	filtered  bool // the timeline, to the selected entity
	worker    *int // whose replica is on the canvas
	client    bool // or else the observer's client is
	recompute bool // a recording's worker steps
	solving   bool // or else the selected pawn is followed through the solver
	job       int  // as render.Scene has it
	sliceCm   *float64
	errand    *errand // nil unless a pawn is being walked
	split     bool
	rival     ranges.Strategy
	opening   bool // it is yet to go to its first finding, as the document asks

	camera  render.Camera
	wide    render.Camera // to go back to from the solver's close-up
	framed  bool          // the camera has had its first look
	arrival *render.Jump  // to finish once its tick is on show
	zoom    *render.Span  // of the timeline; nil shows all
	scroll  *int          // of the findings; nil follows the tick
}

// source is how to open a file again.
type source struct {
	name    string
	options replays.Options
}

// shelve adds a document, and shows it.
func (a *app) shelve(doc *replays.Document) {
	w := &workspace{
		doc: doc, settings: doc.Settings, parked: history.New(doc, doc.Settings.Engine, history.DefaultBudget),
		playback: playback{playing: !doc.OpensAtFinding, tailing: doc.Live(), speed: 1}, opening: doc.OpensAtFinding,
	}
	a.shelf = append(a.shelf, w)
	a.show(w)
	a.overlay.say(strings.Join(doc.Settings.Warnings(), "\n"))
}

func (a *app) show(next *workspace) {
	last := a.workspace
	a.changes = append(a.changes, func(r *runs) {
		if last != nil {
			last.parked = r.main.Under(r.main.Config()) // the edits, without the keyframes
		}
		r.replace(next.parked)
	})
	a.workspace, a.hot = next, render.Hot{}
	a.panel.load(next.settings)
}

// replace gives a workspace another reading of its file, and keeps the user's place.
func (a *app) replace(w *workspace, doc *replays.Document) {
	tick := w.doc.Tick(w.step)
	if !w.doc.Provisional {
		w.settings = doc.Settings
	}
	w.doc, w.zoom = doc, nil
	w.seek(doc.StepAt(tick))
	s, shown := w.settings, w == a.workspace
	a.changes = append(a.changes, func(r *runs) {
		if shown {
			r.replace(r.main.With(doc, s))
		} else {
			w.parked = w.parked.With(doc, s)
		}
	})
	a.panel.load(a.settings)
}

// visit shows a document that is on the shelf, or else a bundled one.
func (a *app) visit(name string) {
	if i := slices.IndexFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); i >= 0 {
		a.show(a.shelf[i])
	} else if doc, err := replays.OpenBundled(name); err != nil {
		a.overlay.say(err.Error())
	} else {
		a.shelve(doc)
	}
}

// adopt takes from a new view what only running the tick could tell.
func (w *workspace) adopt(v *view, canvas display.Rect) {
	if f := v.focus; f.Observer == w.focus.Observer && f.Selected == w.focus.Selected {
		w.focus.Observer, w.focus.Selected = v.Moment.Focus.Observer, v.Moment.Focus.Selected
	}
	if !w.framed && v.split == w.split {
		w.camera, w.framed = render.Fit(v.Moment.Opening(w.doc.Action, w.doc.Log == nil), canvas), true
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
		if w.arrival = nil; to.Finding != nil {
			w.inside = v.Moment.Cause(to.Finding)
		}
	}
	w.opening = w.opening && len(v.Findings) == 0 && len(v.Timeline.Steps) < w.doc.Steps()
}

// configure runs the same history again under other settings, and keeps the tick.
func (a *app) configure(assignments ...settings.Assignment) error {
	next, err := a.settings.With(assignments...)
	if err != nil {
		return err
	}
	if was := a.settings.Engine.Ranges.Strategy; a.split && a.rival == next.Engine.Ranges.Strategy {
		a.rival = was // they change places
	}
	a.settings = next
	a.changes = append(a.changes, func(r *runs) { r.replace(r.main.With(r.main.Document(), next)) })
	if a.inside = 0; a.worker != nil && *a.worker >= next.Engine.Ranges.Workers {
		a.worker = nil
	}
	a.overlay.say(strings.Join(next.Warnings(), "\n"))
	a.panel.load(next)
	return nil
}

// edit makes c happen on the tick that is on show.
func (a *app) edit(c engine.Command) {
	step := a.step
	a.changes = append(a.changes, func(r *runs) { r.edit(step, c) })
}

// nudge moves the selected entity on the next tick. The view may lag behind
// held keys, so the session looks up where it is.
func (a *app) nudge(dxCm, dyCm int64) {
	id, from := a.focus.Selected, a.step
	a.seek(from + 1)
	to := a.step
	a.changes = append(a.changes, func(r *runs) {
		e := r.main.Seek(from)
		if s, alive := e.Lookup(id); alive {
			r.edit(to, engine.Place(id, e.Frame().World.Bodies[s].Pos.Offset(dxCm, dyCm)))
		}
	})
}
