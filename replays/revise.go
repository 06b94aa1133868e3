package replays

import (
	"reflect"
	"slices"
	"strings"

	"aoiviz/internal/settings"
	"aoiviz/replays/scenario"
)

// Revise returns a scenario with other text. It runs under the settings given,
// whatever the text says, and so keeps the level that has been loaded.
func (d *Document) Revise(text string, s settings.Settings) (*Document, error) {
	next := newDocument(d.Name)
	next.Path, next.Map, next.bundled, next.levelPath = d.Path, d.Map, d.bundled, d.levelPath
	if err := next.readScenario(strings.NewReader(text), func([]settings.Assignment) (settings.Settings, error) { return s, nil }); err != nil {
		return nil, err
	}
	return next, nil
}

// Agrees reports whether two scenarios do and expect the same on a step.
func (d *Document) Agrees(other *Document, step int) bool {
	same := func(x, y scenario.Expectation) bool { x.Line = y.Line; return x == y }
	return slices.EqualFunc(d.Expected(d.Tick(step)), other.Expected(d.Tick(step)), same) && reflect.DeepEqual(d.Commands(step), other.Commands(step))
}
