package ui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/render"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/draft"
	"aoiviz/internal/replays/history"
	"aoiviz/internal/replays/settings"
	"aoiviz/internal/words"
)

// A scenario is edited through its text, so what is on screen is always what its
// file would give. A log or a recording has no text, and keeps its edits beside it.

// revision is all that undo goes back to.
type revision struct {
	text     string
	settings settings.Settings
	edits    []edit
}

type edit struct {
	step    int
	command engine.Command
}

// editor is a workspace's edits.
type editor struct {
	edits        []edit // of a drag that is under way; or all, if there is no text
	done, undone []revision
	joined       bool // the next change is part of the last, as in one drag
	dragged      dragged
	edition      int          // counts the changes
	parsed       *draft.Draft // of the text, to read from; nil until it is wanted
}

// dragged is where an entity has been put, on one step after another.
type dragged struct {
	id     string
	from   int
	points []geom.Point
}

func (w *workspace) revision() revision {
	return revision{w.doc.Text, w.settings, slices.Clip(w.edits)}
}

func (w *workspace) draft() *draft.Draft {
	if w.parsed == nil {
		w.parsed, _ = draft.Parse(w.doc.Text) // it has been read as a scenario
	}
	return w.parsed
}

// remember must come before each change.
func (a *app) remember() {
	const most = 1000
	if !a.joined {
		a.done = append(a.done[max(len(a.done)-most, 0):], a.revision())
		a.undone = nil
	}
	a.joined = a.pointer.gesture != nil || a.errand != nil
	a.changed()
}

// changed drops what was worked out from the run as it was.
func (w *workspace) changed() {
	w.parsed = nil
	w.heat = nil
	w.reading = ""
	w.stashed = false
	w.edition++
}

func (a *app) undo() { a.travel(&a.done, &a.undone, "There is nothing to undo.") }
func (a *app) redo() { a.travel(&a.undone, &a.done, "There is nothing to redo.") }

func (a *app) travel(from, to *[]revision, none string) {
	if len(*from) == 0 || a.pointer.gesture != nil {
		a.overlay.say(none)
		return
	}
	now, last := a.revision(), len(*from)-1
	if err := a.become((*from)[last]); err != nil {
		a.overlay.say(err.Error())
		return
	}
	*from = (*from)[:last]
	*to = append(*to, now)
	a.errand = nil
	a.dragged = dragged{}
}

// become runs another revision from the start, and keeps the tick.
func (a *app) become(r revision) (err error) {
	doc := a.doc
	if doc.Endless {
		if doc, err = doc.Revise(r.text, r.settings); err != nil {
			return err
		}
	}
	a.doc, a.settings, a.edits, a.inside = doc, r.settings, r.edits, 0
	a.changed()
	if a.worker != nil && *a.worker >= r.settings.Engine.Ranges.Workers {
		a.worker = nil
	}
	a.changes = append(a.changes, func(runs *runs) {
		runs.replace(history.Judged(doc, r.settings, history.DefaultBudget))
		for _, e := range r.edits {
			runs.edit(e.step, e.command)
		}
	})
	a.panel.load(r.settings)
	return nil
}

// configure runs the same history again under other settings.
func (a *app) configure(assignments ...settings.Assignment) (err error) {
	r, was := a.revision(), a.settings.Engine.Ranges.Strategy
	if r.settings, err = a.settings.With(assignments...); err != nil {
		return err
	}
	if a.split && a.rival == r.settings.Engine.Ranges.Strategy {
		a.rival = was // they change places
	}
	a.remember()
	a.overlay.say(strings.Join(r.settings.Warnings(), "\n"))
	return a.become(r)
}

// amend changes the text, and runs again what that affects. The run is lengthened to
// take in the last step that the change touches.
func (a *app) amend(last int, change func(*draft.Draft)) error {
	d, err := draft.Parse(a.doc.Text)
	if err != nil {
		return err
	}
	s := a.settings
	change(d)
	if last >= a.doc.Steps() {
		s.Ticks = last + 1
	}
	var doc *replays.Document
	if err = d.Err(); err == nil {
		doc, err = a.doc.Revise(d.String(), s)
	}
	if err != nil {
		return withoutPlace(err)
	}
	if doc.Text != a.doc.Text {
		a.remember()
	}
	a.doc, a.settings, a.edits = doc, s, nil
	a.changes = append(a.changes, func(r *runs) { r.revise(doc) })
	return nil
}

// withoutPlace drops a file and line that the user has never seen.
func withoutPlace(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// try shows an error, if there is one.
func (a *app) try(err error) bool {
	if err != nil {
		a.overlay.say(err.Error())
	}
	return err == nil
}

// reshape is amend for what holds from the first tick.
func (a *app) reshape(change func(*draft.Draft)) bool { return a.try(a.amend(0, change)) }

// act makes something happen on the tick that is on show: as a script step with
// these keys, or else as a command.
func (a *app) act(c engine.Command, keys string) {
	if step := a.step; a.doc.Endless {
		a.try(a.amend(step, func(d *draft.Draft) { d.Step(draft.Script, step, keys) }))
	} else {
		a.remember()
		a.edit(c)
	}
}

func stepOf(id, keys string, args ...any) string {
	return "entity: " + draft.Quote(id) + ", " + fmt.Sprintf(keys, args...)
}

func (a *app) edit(c engine.Command) {
	step := a.step
	a.edits = append(a.edits, edit{step, c})
	a.changes = append(a.changes, func(r *runs) { r.edit(step, c) })
}

// place puts an entity somewhere on the tick that is on show. It reaches the text with the next drop.
func (a *app) place(id string, at geom.Point) {
	g := &a.dragged
	a.remember()
	if len(a.edits) == 0 || g.id != id || a.step < g.from {
		*g = dragged{id: id, from: a.step}
	}
	for g.from+len(g.points) < a.step {
		g.points = append(g.points, g.points[len(g.points)-1])
	}
	g.points = append(g.points[:a.step-g.from], at)
	a.edit(engine.Place(id, at))
}

func (a *app) drop() {
	if g := a.dragged; a.doc.Endless && len(a.edits) > 0 {
		a.joined = true
		a.try(a.amend(g.from+len(g.points)-1, func(d *draft.Draft) { d.Drag(g.id, g.from, g.points) }))
	}
}

// nudge moves the selected entity on the next tick, or while building, where it starts.
func (a *app) nudge(dxCm, dyCm int64) {
	if a.building {
		a.shift(a.picked, dxCm, dyCm)
		return
	}
	id, g := a.focus.Selected, a.dragged
	b, alive := a.view.Moment.Body(id)
	if g.id == id && g.from+len(g.points)-1 == a.step {
		b.Pos = g.points[len(g.points)-1] // the view may lag behind held keys
	} else if !alive || a.view.step != a.step && !a.playing {
		return
	}
	a.seek(a.step + 1)
	a.place(id, b.Pos.Offset(dxCm, dyCm))
	a.drop()
}

// pin expects the pair on show to be seen on this tick, or not.
func (a *app) pin(sees bool) {
	f, step := a.view.Moment.Focus, a.step
	switch {
	case !a.doc.Endless:
		a.overlay.say("Only a scenario can have expectations.")
	case f.Observer == "" || f.Subject == "" || f.Subject == f.Observer:
		a.overlay.say("Click or point at the entity that the observer must see, or must not.")
	default:
		a.playing, a.focus.Subject = false, f.Subject
		pinned := false
		if a.try(a.amend(step, func(d *draft.Draft) { pinned = d.Pin(step, f.Observer, f.Subject, sees) })) {
			a.overlay.say(fmt.Sprintf("%s: on tick %d, %s.", words.Either(pinned, "Pinned", "No longer pinned"), step, render.Must(f.Observer, sees, f.Subject)))
		}
	}
}
