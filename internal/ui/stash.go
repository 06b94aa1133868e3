package ui

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/replays"
	"aoiviz/internal/replays/settings"
)

// stash is unsaved work, as it is kept against a crash.
type stash struct {
	Title    string      `json:"title"`
	Name     string      `json:"name"` // what it was opened from
	Text     string      `json:"text"`
	Base     string      `json:"base"` // the text that it was an edit of
	Settings [][2]string `json:"settings"`

	file string
}

func (a *app) stash() {
	if a.stashed {
		return
	}
	a.stashed = true
	if !a.dirty() {
		a.unstash()
		return
	}
	s := stash{Title: a.doc.Title, Name: a.doc.Name, Text: a.doc.Text, Base: a.saved.text}
	if whole, err := filepath.Abs(s.Name); err == nil && a.source != nil {
		s.Name = whole
	}
	for _, setting := range settings.All() {
		if setting.Key.Lasts() || setting.Key == settings.Ticks {
			s.Settings = append(s.Settings, [2]string{string(setting.Key), setting.Get(a.settings)})
		}
	}
	if a.stashFile == "" {
		a.stashFile = keptPath(filepath.Join("unsaved", rand.Text()+".json"))
	}
	data, _ := json.Marshal(s) // strings always can be
	if err := keep(a.stashFile, data); err != nil && !a.warnedOfStash {
		a.warnedOfStash = true
		a.overlay.say("Unsaved work would not survive a crash: " + err.Error())
	}
}

func (w *workspace) unstash() {
	if w.stashFile != "" {
		_ = os.Remove(w.stashFile) // at worst it is offered again
		w.stashFile = ""
	}
}

// stashes returns the unsaved work that other runs have left.
func (a *app) stashes() (all []stash) {
	names, _ := filepath.Glob(keptPath(filepath.Join("unsaved", "*.json"))) // the pattern is sound
	for _, name := range names {
		s := stash{file: name}
		mine := slices.ContainsFunc(a.shelf, func(w *workspace) bool { return w.stashFile == name })
		if data, err := os.ReadFile(name); err == nil && !mine && json.Unmarshal(data, &s) == nil {
			all = append(all, s)
		}
	}
	return all
}

// recover opens what the work began from, and makes it an edit of that.
func (a *app) recover(s stash) error {
	doc, err := replays.Open(s.Name)
	opened := err == nil && doc.Endless
	if !opened {
		doc, _ = replays.Read(s.Name, strings.NewReader(emptyScene)) // which is a valid scenario
	}
	r := revision{text: s.Text}
	var assignments []settings.Assignment
	for _, setting := range s.Settings {
		assignments = append(assignments, settings.Assign(s.file, settings.Key(setting[0]), setting[1]))
	}
	if r.settings, err = doc.Settings.With(assignments...); err != nil {
		return err
	}
	a.shelve(doc)
	if opened && filepath.IsAbs(s.Name) {
		a.source = &source{name: s.Name}
	}
	a.remember()
	if err := a.become(r); err != nil {
		return err
	}
	a.stashFile = s.file
	a.overtaken = doc.Path != "" && doc.Text != s.Base
	if a.overtaken {
		a.overlay.say("The file has changed since this work was left. Ctrl-Z shows it as it now is.")
	}
	return nil
}
