// Package replays opens whatever aoiviz can run: a scenario, a level, a position
// log or the name of a bundled scenario. Its subpackages hold each kind, the settings,
// the seekable history of a run, and the reports.
package replays

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/words"
	"aoiviz/replays/bundled"
	"aoiviz/replays/internal/input"
	"aoiviz/replays/poslog"
	"aoiviz/replays/scenario"
	"aoiviz/replays/settings"
)

// Open reads a file, a bundled scenario if no file has that name, or standard
// input for "-". The overrides win over the file's own settings.
func Open(name string, overrides ...settings.Assignment) (*Document, error) {
	if name == "-" {
		return Read("standard input", os.Stdin, overrides...)
	}
	info, err := os.Stat(name)
	if _, ok := bundled.Text(name); ok && (err != nil || info.IsDir()) {
		return OpenBundled(name, overrides...)
	}
	place := input.Place{File: name}
	switch {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		return nil, place.Errorf("no such file or bundled scenario; %s", input.Suggest(name, bundled.Names()))
	case err == nil && info.IsDir():
		return nil, place.Errorf("this is a folder; name a scenario or log in it")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, place.Errorf("%w", errors.Unwrap(err))
	}
	defer file.Close()
	return Read(name, file, overrides...)
}

// OpenBundled opens one of [bundled.Names].
func OpenBundled(name string, overrides ...settings.Assignment) (*Document, error) {
	text, _ := bundled.Text(name)
	return read(&Document{Name: name, Title: name, bundled: true}, bytes.NewReader(text), overrides)
}

// Read reads a scenario, a level or a log, and tells which from its content. Name
// is for messages and titles, and for finding the files that it names.
func Read(name string, r io.Reader, overrides ...settings.Assignment) (*Document, error) {
	return read(&Document{Name: name, Title: filepath.Base(name)}, r, overrides)
}

func read(doc *Document, r io.Reader, overrides []settings.Assignment) (*Document, error) {
	text, err := input.NewText(r)
	if err != nil {
		return nil, input.Place{File: doc.Name}.Errorf("%w", err)
	}
	defer text.Close()

	switch {
	case isLevel(doc.Name, text.Head()):
		err = doc.readLevel(text, overrides)
	case isScenario(doc.Name, text.Head()):
		err = doc.readScenario(text, func(own []settings.Assignment) (settings.Settings, error) {
			return doc.resolve(slices.Concat(own, overrides))
		})
	default:
		err = doc.readLog(text, overrides)
	}
	if err != nil {
		return nil, err
	}
	return doc, nil
}

func (d *Document) readScenario(text io.Reader, resolve scenario.Resolve) error {
	s, err := scenario.Parse(d.Name, text, resolve)
	if err != nil {
		return err
	}
	d.Settings = s.Settings
	d.Source, d.About, d.Expectations, d.Action = s, s.About, s.Expectations, s.Bounds
	d.Endless, d.Steps, d.OpensAtFinding = true, scenario.DefaultTicks, s.OpensAtFinding
	if d.Settings.Ticks > 0 {
		d.Steps = d.Settings.Ticks
	}
	if s.Title != "" {
		d.Title = s.Title
	}
	if i := slices.IndexFunc(s.Expectations, func(x scenario.Expectation) bool { return int(x.Tick) >= d.Steps }); i >= 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("%s:%d: skipped %s past the last tick, which is %d",
			d.Name, s.Expectations[i].Line, words.Count(len(s.Expectations)-i, "expectation"), d.Steps-1))
	}
	if !s.HasPlayer {
		d.Notes = append(d.Notes, d.Name+": nobody observes; give an entity player: true, or a crowd players: 0.5")
	}
	return nil
}

func (d *Document) readLog(text *input.Text, overrides []settings.Assignment) (err error) {
	if d.Settings, err = d.resolve(overrides); err != nil {
		return err
	}
	d.Settings.Engine.Collide = false // the server has solved these positions already
	log, err := poslog.Read(d.Name, text, d.Settings)
	if err != nil {
		return err
	}
	d.Source, d.Action, d.Notes, d.Steps = log, log.Action, append(log.Notes, d.Notes...), log.Len()
	if d.Settings.Ticks > 0 {
		d.Steps = min(d.Steps, d.Settings.Ticks)
	}
	return nil
}
