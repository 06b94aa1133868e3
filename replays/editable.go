package replays

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamledit"
	"aoiviz/internal/yamlx"
	"aoiviz/replays/internal/scenario"
)

// origin says where a scenario's files came from.
type origin struct {
	path      string          // of the file that holds the text, or ""
	levelPath string          // "" if the level is bundled
	tiles     *document.Tiles // the level's picture, or nil
	bundled   bool
	inputs    []string // the files that the run reads, other than path and the map

	encoding textio.Encoding // of the file at path
	guessed  bool            // the encoding was neither named by the user nor marked in the file
	needsBOM bool            // --encoding would misread a saved file unless a byte order mark overrides it
}

// editableScenario is a scenario with its text. It is a [document.Editable].
type editableScenario struct {
	*scenario.Scenario
	origin
	name, text string
	mapImage   *document.Map
}

func (d *editableScenario) Text() string { return d.text }
func (d *editableScenario) Path() string { return d.path }

// otherInputs returns the files that the run reads, other than the scenario's own file.
func (d *editableScenario) otherInputs() []string {
	inputs := slices.Clone(d.inputs)
	if d.mapImage != nil {
		inputs = append(inputs, d.mapImage.Path)
	}
	return inputs
}

func (d *editableScenario) SaveWarning(path string) string {
	switch {
	case !document.SameFile(path, d.path) || cmp.Or(d.encoding, textio.UTF8Encoding) == textio.UTF8Encoding:
		return ""
	case d.guessed:
		return fmt.Sprintf("%s is not UTF-8, and was read as Windows-1252. If its text looks wrong, saving will make that permanent; "+
			"open it again with --encoding instead.", filepath.Base(path))
	}
	return fmt.Sprintf("%s was read as %s. Saving will convert it to UTF-8.", filepath.Base(path), d.encoding)
}

func (d *editableScenario) Revise(text string, s settings.Settings) (*document.Document, error) {
	next := document.New(d.name)
	next.Map = d.mapImage
	if err := readScenario(next, &d.origin, strings.NewReader(text), func([]settings.Assignment) (settings.Settings, error) { return s, nil }); err != nil {
		return nil, err
	}
	return next, nil
}

func (d *editableScenario) ReviseParsed(parsed *yamledit.Editor, s settings.Settings) (*document.Document, error) {
	text := parsed.String()
	if len(text) > yamlx.MaxBytes {
		return d.Revise(text, s) // for its error
	}
	root, err := parsed.Root(d.name)
	if err != nil {
		return nil, err
	}
	read, err := scenario.Read(root, func([]settings.Assignment) (settings.Settings, error) { return s, nil }, d.Scenario)
	if err != nil {
		return nil, err
	}
	next := document.New(d.name)
	next.Map = d.mapImage
	setScenario(next, &d.origin, read, []byte(text))
	return next, nil
}

func (d *editableScenario) Reference(file string) string {
	if d.path == "" {
		absolute, _ := filepath.Abs(file)
		return strconv.Quote(cmp.Or(absolute, file))
	}
	return yamledit.Quote(relativePath(file, d.path))
}

// ownSettings returns the settings that the text gives, without any overrides.
func (d *editableScenario) ownSettings() (own settings.Settings) {
	_, _ = scenario.Parse(d.name, strings.NewReader(d.text), func(assignments []settings.Assignment) (settings.Settings, error) {
		own, _ = settings.Default().With(assignments...) // these may be valid only together with the overrides
		return own, io.EOF                               // stop the parser, because only the settings are needed
	})
	return own
}

func (d *editableScenario) TextAt(path string, s settings.Settings) (string, error) {
	fromFile := d.ownSettings()
	text, err := yamledit.Parse(d.text)
	if err != nil {
		return "", err
	}
	s.Level.File = d.levelPathFrom(path, s.Level.File)
	for _, setting := range settings.All() {
		if setting.Get(s) != setting.Get(fromFile) {
			text.SetTop(string(fromFile.KeyAsWritten(setting.Key)), setting.YAML(s))
		}
	}
	if d.mapImage != nil && path != d.path {
		text.SetTop("map.image", yamledit.Quote(relativePath(d.mapImage.Path, path)))
	}
	return text.String(), text.Err()
}

func (d *editableScenario) Save(path string, s settings.Settings) (*document.Document, error) {
	if err := (&document.Document{Inputs: d.otherInputs()}).CheckOutput(path); err != nil {
		return nil, err
	}
	if IsPicture(path) {
		return nil, fmt.Errorf("%s is a picture; choose another name", path)
	}
	saved := *d
	if s.Level.File != "" && d.levelPath == "" { // the level is bundled, so save a copy beside the scenario
		saved.levelPath = atomicfile.UniqueName(filepath.Join(filepath.Dir(path), s.Level.File))
		saved.inputs = append(slices.Clip(d.inputs), saved.levelPath)
		level, err := openBundledFile(s.Level.File)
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
	if err := atomicfile.WriteBytes(path, []byte(textfmt.Either(d.needsBOM, textio.ByteOrderMark, "")+text)); err != nil {
		return nil, err
	}
	s.Level.File = saved.levelPathFrom(path, s.Level.File)
	saved.name, saved.path, saved.bundled = path, path, false
	saved.encoding, saved.guessed = textio.UTF8Encoding, false
	return saved.Revise(text, s)
}

// levelPathFrom returns how a scenario at path should name the level that the settings
// name as current. The path is relative, so that the two files can be moved together,
// unless the scenario's own text has a path that still leads to the level.
func (d *editableScenario) levelPathFrom(path, current string) string {
	if d.levelPath == "" {
		return current
	}
	relative := relativePath(d.levelPath, path)
	if written := d.ownSettings().Level.File; written != "" && relativePath(resolvePath(path, written), path) == relative {
		return written
	}
	return relative
}
