package files

import (
	"path/filepath"
	"slices"

	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays"
)

// savedOptions is how a log was read, in the form that an autosave file holds. Its paths are
// absolute, because the next run may start in another folder.
type savedOptions struct {
	Merge     []string        `json:"merge,omitempty"`
	Configs   []string        `json:"configs,omitempty"`
	Encoding  textio.Encoding `json:"encoding,omitempty"`
	Overrides []savedOverride `json:"overrides,omitempty"`
}

type savedOverride struct {
	Origin string       `json:"origin"`
	Key    settings.Key `json:"key"`
	Value  string       `json:"value"`
}

func saveOptions(o replays.Options) *savedOptions {
	saved := &savedOptions{Encoding: o.Encoding}
	for _, name := range o.Merge {
		saved.Merge = append(saved.Merge, absolute(name))
	}
	for _, name := range o.Configs {
		saved.Configs = append(saved.Configs, absolute(name))
	}
	for _, a := range o.Overrides {
		override := savedOverride{a.Origin(), a.Key, a.Value}
		switch {
		case a.Key == "": // a config's walls, which restore reads again
			continue
		case slices.Contains(o.Configs, a.Origin()):
			override.Origin = absolute(a.Origin())
		case a.Key == settings.LevelFile && a.Value != "":
			override.Value = absolute(a.Value)
		}
		saved.Overrides = append(saved.Overrides, override)
	}
	return saved
}

func (saved *savedOptions) restore() (o replays.Options, err error) {
	o = replays.Options{Merge: saved.Merge, Encoding: saved.Encoding}
	for _, name := range saved.Configs {
		if o, err = o.WithConfig(name); err != nil {
			return o, err
		}
	}
	for _, a := range saved.Overrides {
		o.Overrides = append(o.Overrides, settings.Assign(a.Origin, a.Key, a.Value))
	}
	return o, nil
}

// absolute returns a name as it is if the current folder cannot be found.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}
