package ui

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// stash is unsaved work, as it is kept against a crash or a signal.
type stash struct {
	Title    string      `json:"title"`
	Name     string      `json:"name"` // what it was opened from
	Text     string      `json:"text"`
	Base     string      `json:"base"` // the text that it was an edit of
	Settings [][2]string `json:"settings"`

	file    string
	written time.Time
}

// stashing returns a job that brings the kept copy of a workspace's unsaved work up to date.
func (w *workspace) stashing() func() error {
	if !w.dirty() {
		return w.unstashing()
	}
	s := stash{Title: w.doc.Title, Name: w.doc.Name, Text: textOf(w.doc), Base: w.saved.text}
	if whole, err := filepath.Abs(s.Name); err == nil && w.source != nil {
		s.Name = whole
	}
	for _, setting := range settings.All() {
		if setting.Key.Lasts() || setting.Key == settings.Ticks {
			s.Settings = append(s.Settings, [2]string{string(setting.Key), setting.Get(w.settings)})
		}
	}
	if w.stashFile == "" {
		w.stashFile = keptPath(filepath.Join("unsaved", rand.Text()+".json"))
	}
	data, _ := json.Marshal(s) // strings always can be
	name := w.stashFile
	return func() error { return keep(name, data) }
}

// stashEdits stashes each workspace that has changed since it last was.
func (a *app) stashEdits() {
	if !a.keeper.idle() {
		return // so that jobs do not pile up behind a slow disk
	}
	if err := a.keeper.err; err != nil && !a.warnedOfStash {
		a.warnedOfStash = true
		a.stir()
		a.overlay.say("Unsaved work would not survive a crash: " + err.Error())
	}
	for _, w := range a.shelf {
		if !w.stashed {
			w.stashed = true
			a.keeper.queue(w.stashing())
		}
	}
}

// unstashing returns a job that removes the kept copy.
func (w *workspace) unstashing() func() error {
	name := w.stashFile
	w.stashFile = ""
	return func() error {
		if name != "" {
			_ = os.Remove(name) // at worst it is offered again
		}
		return nil
	}
}

// stashes returns the unsaved work that other runs have left, newest first.
func (a *app) stashes() (all []stash) {
	names, _ := filepath.Glob(keptPath(filepath.Join("unsaved", "*.json"))) // the pattern is sound
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		s := stash{file: name, written: info.ModTime()}
		mine := slices.ContainsFunc(a.shelf, func(w *workspace) bool { return w.stashFile == name })
		if data, err := os.ReadFile(name); err == nil && !mine && json.Unmarshal(data, &s) == nil {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(x, y stash) int { return y.written.Compare(x.written) })
	return all
}

// recover opens what the work began from, for restore.
func (a *app) recover(s stash) {
	if !isFile(s.Name) && !slices.Contains(replays.BundledNames(), s.Name) {
		a.try(a.restore(s, nil))
		return
	}
	a.open(s.Name, replays.Options{}, nil)
	a.loading.unsaved = &s
}

// restore makes the work an edit of base, or of an empty scene if that is nil or no scenario.
func (a *app) restore(s stash, base *document.Document) (err error) {
	found := base != nil && base.Unbounded()
	if !found {
		base = mustRead(s.Name, emptyScene)
	}
	var assignments []settings.Assignment
	for _, setting := range s.Settings {
		assignments = append(assignments, settings.Assign(s.file, settings.Key(setting[0]), setting[1]))
	}
	r := revision{text: s.Text}
	if r.settings, err = base.Settings.With(assignments...); err != nil {
		return err
	}
	a.shelve(base)
	if found && filepath.IsAbs(s.Name) {
		a.source = &source{name: s.Name}
	}
	a.remember()
	if err := a.become(r); err != nil {
		return err
	}
	a.stashFile = s.file
	a.overtaken = pathOf(base) != "" && textOf(base) != s.Base
	if a.overtaken {
		a.overlay.say("The file has changed since this work was left. Ctrl-Z shows it as it now is.")
	}
	return nil
}
