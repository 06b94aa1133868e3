package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"aoiviz/internal/replays"
	"aoiviz/internal/replays/settings"
)

// Flags are the ones that every command takes.
type Flags struct {
	Strategy *string  `placeholder:"NAME" help:"The sync strategy: naive, a1, a2, b or mixed."`
	Seed     *string  `placeholder:"N" help:"The seed of crowds and of the random schedule."`
	Ticks    *string  `placeholder:"N" help:"How many ticks to run."`
	Set      []string `placeholder:"KEY=VALUE" sep:"none" help:"Any setting, such as aoi.enter=8. May be repeated."`
	Config   string   `placeholder:"FILE" help:"A YAML file of settings."`
	Columns  *string  `placeholder:"ROLE=COLUMN,…" help:"A log's columns, by name, JSON path or number: tick=frame,id=2,x=pos.x,y=pos.z."`

	live   bool // the FILE may go on growing once it is open
	opened *replays.Document
}

// overrides returns the settings that the flags give, weakest first.
func (f *Flags) overrides() (all []settings.Assignment, err error) {
	if f.Config != "" {
		if all, err = readConfig(f.Config); err != nil {
			return nil, err
		}
	}
	for _, item := range f.Set {
		key, value, ok := strings.Cut(item, "=")
		if !ok {
			return nil, fmt.Errorf("--set: expected key=value, such as aoi.enter=8, found %q", item)
		}
		all = append(all, settings.Assign("--set", settings.Key(strings.TrimSpace(key)), value))
	}
	add := func(flag string, key settings.Key, value *string) {
		if value != nil {
			all = append(all, settings.Assign(flag, key, *value))
		}
	}
	add("--strategy", settings.Strategy, f.Strategy)
	add("--seed", settings.Seed, f.Seed)
	add("--ticks", settings.Ticks, f.Ticks)
	add("--columns", settings.LogColumns, f.Columns)
	return all, nil
}

func readConfig(name string) ([]settings.Assignment, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("--config %s: %w", name, errors.Unwrap(err))
	}
	defer file.Close()
	return settings.ReadConfig(name, file)
}

// open reads a FILE that has positions, under the flags.
func (f *Flags) open(name string) (*replays.Document, error) {
	doc, err := f.read(name)
	if err != nil {
		return nil, err
	}
	return doc, needPositions(doc)
}

func needPositions(doc *replays.Document) error {
	if doc.Log != nil && !doc.Live() && !doc.Log.Summary().Has.Positions {
		return fmt.Errorf("%s: there are no position rows; aoiviz audit can still judge its events", doc.Name)
	}
	return nil
}

// follow is open, but returns a log on standard input at its first tick. Any other
// pipe is still read whole, so that its rows may come in any order.
func (f *Flags) follow(name string) (*replays.Document, error) {
	f.live = name == "-"
	return f.open(name)
}

// conclude passes on what has come to light since the FILE was opened.
func (f *Flags) conclude() error {
	doc := f.opened
	if doc == nil {
		return nil
	}
	if !f.live || doc.Log == nil {
		return doc.Err()
	}
	for _, note := range doc.Log.Summary().Notes {
		if !slices.Contains(doc.Notes, note) {
			warn(note)
		}
	}
	return cmp.Or(doc.Err(), needPositions(doc))
}

// read reads any FILE, and passes on its warnings.
func (f *Flags) read(name string) (*replays.Document, error) {
	overrides, err := f.overrides()
	if err != nil {
		return nil, err
	}
	status := newStatus()
	doc, err := replays.Options{Overrides: overrides, Live: f.live, Progress: func(share float64) {
		status.show(func() string { return bar("reading", share) })
	}}.Open(context.Background(), name)
	if status.clear(); err != nil {
		return nil, err
	}
	for _, note := range slices.Concat(doc.Notes, doc.Settings.Warnings()) {
		warn(note)
	}
	f.opened = doc
	return doc, nil
}

// fileArgument is the FILE of a command that needs one.
type fileArgument struct {
	File string `arg:"" help:"A scenario, level, log or recording, a bundled scenario's name, or -."`
}
