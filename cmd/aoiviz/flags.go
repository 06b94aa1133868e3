package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays"
)

// Flags holds the flags that every command takes.
type Flags struct {
	Strategy *string         `placeholder:"NAME" help:"The sync strategy: naive, a1, a2, b or mixed."`
	Seed     *string         `placeholder:"N" help:"The seed of crowds and of the random schedule."`
	Ticks    *string         `placeholder:"N" help:"How many ticks to run."`
	Set      []string        `placeholder:"KEY=VALUE" sep:"none" help:"Any setting, such as aoi.enter=8. May be repeated."`
	Config   []string        `placeholder:"FILE" sep:"none" help:"A YAML file of settings. May be repeated."`
	Columns  []string        `placeholder:"ROLE=COLUMN,…" sep:"none" help:"A log's columns, by name, JSON path or number: tick=frame,id=2,x=pos.x,y=pos.z."`
	Encoding textio.Encoding `placeholder:"NAME" help:"The encoding of text files that have no byte order mark, such as windows-949 or shift_jis. The default is UTF-8."`

	outputs      []outputFile          // the files that the command will write
	live         bool                  // the FILE may keep growing after it is opened
	sceneConfigs bool                  // a --config may be a scenario
	given        []settings.Key        // the settings that the flags set
	assignments  []settings.Assignment // their values
	opened       *document.Document
}

// options returns how the flags say that a FILE should be opened.
func (f *Flags) options() (replays.Options, error) {
	overrides, err := f.overrides()
	f.assignments = overrides
	for _, a := range overrides {
		f.given = append(f.given, a.Key)
	}
	return replays.Options{Overrides: overrides, Configs: f.Config, Encoding: f.Encoding}, err
}

// overrides returns the settings that the flags give, in order: a later assignment wins.
func (f *Flags) overrides() (all []settings.Assignment, err error) {
	for _, name := range f.Config {
		own, err := f.readConfig(name)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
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
	if f.Columns != nil {
		add("--columns", settings.LogColumns, new(strings.Join(f.Columns, ",")))
	}
	return all, nil
}

func (f *Flags) readConfig(name string) ([]settings.Assignment, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("--config %s: %w", name, errors.Unwrap(err))
	}
	defer file.Close()
	text, err := f.Encoding.NewText(file)
	if err != nil {
		return nil, textio.Place{File: name}.Errorf("%w", err)
	}
	defer text.Close()
	var source bytes.Buffer
	read := settings.ReadConfig
	if f.sceneConfigs {
		read = replays.ReadSceneConfig
	}
	assignments, err := read(name, io.TeeReader(text, &source))
	for _, warning := range textio.EncodingWarnings(name, source.Bytes()) {
		warn(warning)
	}
	return assignments, err
}
