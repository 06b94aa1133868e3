package ui

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"aoiviz/engine"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// A scenario is edited through its text, so what is on screen is always what its
// file would give. A log or a recording has no text, and keeps its edits beside it.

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
	edition      int              // counts the changes
	parsed       *yamledit.Editor // of the text, to read from; nil until it is wanted
}

func (w *workspace) draft() *yamledit.Editor {
	if w.parsed == nil {
		w.parsed, _ = yamledit.Parse(textOf(w.doc)) // it has been read as a scenario
	}
	return w.parsed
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
func (a *app) amend(last int, change func(*yamledit.Editor)) error {
	d, err := yamledit.Parse(textOf(a.doc))
	if err != nil {
		return err
	}
	s := a.settings
	change(d)
	if last >= a.doc.Steps() {
		s.Ticks = last + 1
	}
	var doc *document.Document
	if err = d.Err(); err == nil {
		doc, err = scenarioOf(a.doc).Revise(d.String(), s)
	}
	if err != nil {
		return withoutPlace(err)
	}
	if textOf(doc) != textOf(a.doc) {
		a.remember()
	}
	a.doc, a.settings, a.edits = doc, s, nil
	a.change(func(r *runs) { r.revise(doc) })
	return nil
}

// withoutPlace drops a file and line that the user has never seen.
func withoutPlace(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// reshape is amend for what holds from the first tick.
func (a *app) reshape(change func(*yamledit.Editor)) bool { return a.try(a.amend(0, change)) }

// act makes something happen on the tick that is on show: as a script step with
// these keys, or else as a command.
func (a *app) act(c engine.Command, keys string) {
	if step := a.step; a.doc.Unbounded() {
		a.try(a.amend(step, func(d *yamledit.Editor) { d.Step(yamledit.Script, step, keys) }))
	} else {
		a.remember()
		a.edit(c)
	}
}

func stepOf(id, keys string, args ...any) string {
	return "entity: " + yamledit.Quote(id) + ", " + fmt.Sprintf(keys, args...)
}

func (a *app) edit(c engine.Command) {
	step := a.step
	a.edits = append(a.edits, edit{step, c})
	a.change(func(r *runs) { r.edit(step, c) })
}

// pin expects the pair on show to be seen on this tick, or not.
func (a *app) pin(sees bool) {
	f, step := a.view.Snapshot.Focus, a.step
	switch {
	case !a.doc.Unbounded():
		a.overlay.say("Only a scenario can have expectations.")
	case f.Observer == "" || f.Subject == "" || f.Subject == f.Observer:
		a.overlay.say("Click or point at the entity that the observer must see, or must not.")
	default:
		a.playing, a.focus.Subject = false, f.Subject
		pinned := false
		if a.try(a.amend(step, func(d *yamledit.Editor) { pinned = d.Pin(step, f.Observer, f.Subject, sees) })) {
			a.overlay.say(fmt.Sprintf("%s: on tick %d, %s.", textfmt.Either(pinned, "Pinned", "No longer pinned"), step, view.DescribeExpectation(f.Observer, sees, f.Subject)))
		}
	}
}

func (a *app) setDoor(id string, open bool) {
	a.seek(a.step + 1)
	a.act(engine.SetDoor(id, open), fmt.Sprintf("door: %s, open: %t", yamledit.Quote(id), open))
}
