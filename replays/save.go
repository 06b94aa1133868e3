package replays

import (
	"io"
	"path/filepath"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays/bundled"
	"aoiviz/replays/scenario"
)

// Saved returns a scenario's text as it should stand in a file at a path: with
// these settings, and with the way to its level and its map from there.
func (d *Document) Saved(path string, s settings.Settings) (string, error) {
	var own settings.Settings
	_, _ = scenario.Parse(d.Name, strings.NewReader(d.Text), func(assignments []settings.Assignment) (settings.Settings, error) {
		own, _ = settings.Default().With(assignments...) // the overrides may have been what mended them
		return own, io.EOF                               // the rest is not wanted
	})
	text, err := yamledit.Parse(d.Text)
	if err != nil {
		return "", err
	}
	s.Level.File = d.levelFrom(path, s.Level.File)
	for _, setting := range settings.All() {
		if setting.Get(s) != setting.Get(own) {
			text.SetTop(string(setting.Key), setting.YAML(s))
		}
	}
	if d.Map != nil && path != d.Path {
		text.SetTop("map.image", yamledit.Quote(wayTo(d.Map.Path, path)))
	}
	return text.String(), text.Err()
}

// Save writes a scenario whole or not at all, and returns it as that file.
func (d *Document) Save(path string, s settings.Settings) (*Document, error) {
	saved := *d
	if s.Level.File != "" && d.levelPath == "" { // it is bundled, so it has to go along
		saved.levelPath = atomicfile.UniqueName(filepath.Join(filepath.Dir(path), s.Level.File))
		level, err := bundled.Open(s.Level.File)
		if err != nil {
			return nil, err
		}
		defer level.Close()
		if err := atomicfile.Write(saved.levelPath, func(w io.Writer) error { _, err := io.Copy(w, level); return err }); err != nil {
			return nil, err
		}
	}
	text, err := saved.Saved(path, s)
	if err != nil {
		return nil, err
	}
	if err := atomicfile.WriteBytes(path, []byte(text)); err != nil {
		return nil, err
	}
	s.Level.File = saved.levelFrom(path, s.Level.File)
	saved.Name, saved.Path, saved.bundled = path, path, false
	return saved.Revise(text, s)
}

// levelFrom returns the way to the level from a file: as it is written, if that still leads there.
func (d *Document) levelFrom(path, written string) string {
	if d.levelPath == "" || wayTo(beside(path, written), path) == wayTo(d.levelPath, path) {
		return written
	}
	return wayTo(d.levelPath, path)
}
