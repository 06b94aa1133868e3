package replays

import (
	"cmp"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays/bundled"
	"aoiviz/replays/internal/scenario"
)

// origin says where a scenario's files came from.
type origin struct {
	path      string // of the file that holds the text, or ""
	levelPath string // "" if the level is bundled
	bundled   bool
}

// editableScenario is a scenario with its text. It is a [document.Editable].
type editableScenario struct {
	*scenario.Scenario
	origin
	name, text string
	backdrop   *document.Map
}

func (d *editableScenario) Text() string { return d.text }
func (d *editableScenario) Path() string { return d.path }

func (d *editableScenario) Revise(text string, s settings.Settings) (*document.Document, error) {
	next := document.New(d.name)
	next.Map = d.backdrop
	if err := readScenario(next, &d.origin, strings.NewReader(text), func([]settings.Assignment) (settings.Settings, error) { return s, nil }); err != nil {
		return nil, err
	}
	return next, nil
}

func (d *editableScenario) Reference(file string) string {
	if d.path == "" {
		whole, _ := filepath.Abs(file)
		return strconv.Quote(cmp.Or(whole, file))
	}
	return yamledit.Quote(wayTo(file, d.path))
}

func (d *editableScenario) TextAt(path string, s settings.Settings) (string, error) {
	var own settings.Settings
	_, _ = scenario.Parse(d.name, strings.NewReader(d.text), func(assignments []settings.Assignment) (settings.Settings, error) {
		own, _ = settings.Default().With(assignments...) // the overrides may have been what mended them
		return own, io.EOF                               // the rest is not wanted
	})
	text, err := yamledit.Parse(d.text)
	if err != nil {
		return "", err
	}
	s.Level.File = d.levelFrom(path, s.Level.File)
	for _, setting := range settings.All() {
		if setting.Get(s) != setting.Get(own) {
			text.SetTop(string(setting.Key), setting.YAML(s))
		}
	}
	if d.backdrop != nil && path != d.path {
		text.SetTop("map.image", yamledit.Quote(wayTo(d.backdrop.Path, path)))
	}
	return text.String(), text.Err()
}

func (d *editableScenario) Save(path string, s settings.Settings) (*document.Document, error) {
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
	text, err := saved.TextAt(path, s)
	if err != nil {
		return nil, err
	}
	if err := atomicfile.WriteBytes(path, []byte(text)); err != nil {
		return nil, err
	}
	s.Level.File = saved.levelFrom(path, s.Level.File)
	saved.name, saved.path, saved.bundled = path, path, false
	return saved.Revise(text, s)
}

// levelFrom returns the way to the level from a file: as it is written, if that still leads there.
func (d *editableScenario) levelFrom(path, written string) string {
	if d.levelPath == "" || wayTo(beside(path, written), path) == wayTo(d.levelPath, path) {
		return written
	}
	return wayTo(d.levelPath, path)
}
