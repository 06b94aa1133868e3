package ui

import (
	"slices"
	"strings"

	"aoiviz/engine"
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
	parked   *history.History // its edits meanwhile; the session's to touch

	playback
	focus    render.Focus
	filtered bool // the timeline, to the selected entity

	camera render.Camera
	framed bool         // the camera has had its first look
	reveal string       // an id to bring into view once its tick arrives
	zoom   *render.Span // of the timeline; nil shows all
	scroll *int         // of the findings; nil follows the tick
}

// shelve adds a document, and shows it.
func (a *app) shelve(doc *replays.Document) {
	w := &workspace{
		doc: doc, settings: doc.Settings, parked: history.New(doc, doc.Settings.Engine, history.DefaultBudget),
		playback: playback{playing: true, speed: 1},
	}
	a.shelf = append(a.shelf, w)
	a.show(w)
	a.overlay.say(strings.Join(doc.Settings.Warnings(), "\n"))
}

func (a *app) show(next *workspace) {
	last := a.workspace
	a.changes = append(a.changes, func(h *history.History) *history.History {
		if last != nil {
			last.parked = h.Under(h.Config()) // the edits, without the keyframes
		}
		return next.parked
	})
	a.workspace, a.hot = next, render.Hot{}
	a.panel.load(next.settings)
}

func (a *app) openBundled(name string) {
	if i := slices.IndexFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); i >= 0 {
		a.show(a.shelf[i])
	} else if doc, err := replays.OpenBundled(name); err != nil {
		a.overlay.say(err.Error())
	} else {
		a.shelve(doc)
	}
}

// about is the line above the canvas: what to try, and how the file was read.
func about(doc *replays.Document) string {
	text := doc.About
	if !doc.Endless {
		text = "Click a player to look through its eyes."
		if width, height := doc.Action.Min.To(doc.Action.Max); max(width, height) < int64(doc.Settings.Engine.Interest.EnterCm)/2 {
			text = "This log fits well inside the enter radius: type smaller radii on the left."
		}
	}
	for _, note := range doc.Notes {
		// The title names the file already.
		if note = strings.TrimPrefix(note, doc.Name+":"); note[0] != ' ' {
			note = " line " + note
		}
		text += " " + strings.ToUpper(note[1:2]) + note[2:] + "."
	}
	return strings.TrimSpace(text)
}

// adopt takes from a new view what only running the tick could tell.
func (w *workspace) adopt(v *view, canvas display.Rect) {
	if f := v.focus; f.Observer == w.focus.Observer && f.Selected == w.focus.Selected {
		w.focus.Observer, w.focus.Selected = v.moment.Focus.Observer, v.moment.Focus.Selected
	}
	if !w.framed {
		w.camera, w.framed = render.Fit(v.moment.Opening(w.doc.Action, w.doc.Endless), canvas), true
	}
	if v.step == w.step && w.reveal != "" {
		if b, alive := v.moment.Body(w.reveal); alive {
			w.camera.Reveal(b.Pos, canvas)
		}
		w.reveal = ""
	}
}

// configure runs the same history again under other settings, and keeps the tick.
func (a *app) configure(assignments ...settings.Assignment) error {
	next, err := a.settings.With(assignments...)
	if err != nil {
		return err
	}
	a.settings = next
	a.changes = append(a.changes, func(h *history.History) *history.History { return h.Under(next.Engine) })
	a.overlay.say(strings.Join(next.Warnings(), "\n"))
	a.panel.load(next)
	return nil
}

// edit makes c happen on the tick that is on show.
func (a *app) edit(c engine.Command) {
	step := a.step
	a.changes = append(a.changes, func(h *history.History) *history.History {
		h.Edit(step, c)
		return h
	})
}

// nudge moves the selected entity on the next tick. The view may lag behind
// held keys, so the session looks up where it is.
func (a *app) nudge(dxCm, dyCm int64) {
	id, from := a.focus.Selected, a.step
	a.seek(from + 1)
	to := a.step
	a.changes = append(a.changes, func(h *history.History) *history.History {
		e := h.Seek(from)
		if s, alive := e.Lookup(id); alive {
			h.Edit(to, engine.Place(id, e.Frame().World.Bodies[s].Pos.Offset(dxCm, dyCm)))
		}
		return h
	})
}

// jump goes to an event or finding, and looks at its pair.
func (a *app) jump(to render.Jump) {
	a.playing = false
	a.seek(a.doc.StepAt(to.Tick))
	selected := to.Observer
	if a.focus.Selected == to.Subject {
		selected = to.Subject // so that a filtered timeline stays as it is
	}
	a.focus, a.reveal = render.Focus{Observer: to.Observer, Subject: to.Subject, Selected: selected, Chosen: true}, to.Observer
}

// nextFinding jumps to the nearest one that begins after this tick, or before it.
func (a *app) nextFinding(backward bool) {
	findings, now := slices.All(a.view.findings), a.doc.Tick(a.step)
	if backward {
		findings = slices.Backward(a.view.findings)
	}
	var first *render.Jump
	for _, f := range findings {
		to := render.Jump{Tick: f.From, Observer: f.Observer, Subject: f.Subject}
		if f.From != now && f.From < now == backward {
			first = &to
			break
		}
		if first == nil {
			first = &to // past the last, it goes round
		}
	}
	if a.scroll = nil; first == nil {
		a.overlay.say("There are no findings to go to.")
		return
	}
	a.jump(*first)
}

// fit frames all that is in the world now.
func (a *app) fit() {
	area, found := a.view.moment.Bounds()
	if !found {
		area = a.doc.Action
	}
	a.camera, a.zoom = render.Fit(a.view.moment.Opening(area, a.doc.Endless), a.layout.View()), nil
}
