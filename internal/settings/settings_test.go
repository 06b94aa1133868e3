package settings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine/ranges"
)

func read(text string, overrides ...Assignment) (Settings, error) {
	assignments, err := ReadConfig("file", strings.NewReader(text))
	if err != nil {
		return Settings{}, err
	}
	return Default().With(append(assignments, overrides...)...)
}

func mustRead(t *testing.T, text string, overrides ...Assignment) Settings {
	t.Helper()
	s, err := read(text, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLaterSettingsWin(t *testing.T) {
	s := mustRead(t, "aoi: {enter: 80}\nsync.schedule: [1, 0]\nsync: {strategy: b}", Assign("--set", Leave, "90"), Assign("--set", Strategy, "A-1")).Engine
	if s.Interest.EnterCm != 8000 || s.Ranges.Strategy != ranges.A1 || !slices.Equal(s.Ranges.Order, []int{1, 0}) {
		t.Errorf("settings = %+v", s)
	}
}

func TestEverySettingReadsWhatItWrites(t *testing.T) {
	s := mustRead(t, "{ticks: 7, rate: 0.5, faults: [lazy-revoke, skip-exact], fields: {mana: party}, grid: {range: 4}, sync: {schedule: [3, 1]}, log: {vanish: never, up: y}}")
	copied := Default()
	for _, setting := range All() {
		var err error
		if copied, err = copied.With(Assign("test", setting.Key, setting.Get(s))); err != nil {
			t.Fatal(err)
		}
	}
	values := func(s Settings) string {
		s.Given = nil
		return fmt.Sprint(s)
	}
	if values(copied) != values(s) {
		t.Errorf("got %v, want %v", copied, s)
	}
	if fromYAML := mustRead(t, s.YAML()); values(fromYAML) != values(s) {
		t.Errorf("got %v from\n%s", fromYAML, s.YAML())
	}
}

func TestBadSettingsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"aoi:\n  entr: 5":           `file:2: aoi: unknown key "entr"; did you mean "enter"?`,
		"faults: [centre-only]":     `file:1: faults: there is no fault "centre-only"; did you mean "center-only"?`,
		"fields: {hp: all}":         "file:1: fields: hp: expected nearby, team, party, combat or owner",
		"aoi: {enter:5}":            "put a space after the colon",
		`fields: {"a\eb": team}`:    "a field cannot be called",
		"version: 2":                "file:1: version: 2 is newer than this aoiviz",
		"seed: 1\naoi: {enter: 60}": "file:2: aoi.leave (55) is below aoi.enter (60)",
		"grid: {cell: 0}":           "file:1: grid.cell: expected metres, from 0.01",
		"grid: {cell: 0.01}":        "file:1: aoi.leave spans 5500 cells, past the range limit",
		"sync: {workers: 65}":       "file:1: sync.workers: expected a whole number from 1 to the limit of 64",
		"sync: {schedule: [0, 4]}":  "file:1: sync.schedule names worker 4",
		"sync: {strategy: c}":       `expected naive, a1, a2, b or mixed, found "c"`,
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("aoi: {enter: 8, leave: 9}\nfaults: [center-only]\nlog.columns: x=1\nsolver: {cheats: [no-world]}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil && !strings.HasPrefix(err.Error(), "file") {
			t.Errorf("the error does not say where: %v", err)
		}
	})
}

func TestOptionalFieldsMayBeNamedBeforeTheFields(t *testing.T) {
	s := mustRead(t, "{optional_fields: [skin], fields: {position: nearby, skin: nearby}}")
	for _, s := range []Settings{s, mustRead(t, s.YAML())} {
		if fields := s.Engine.Interest.Fields; fields[0].Optional || !fields[1].Optional {
			t.Errorf("fields = %+v", fields)
		}
	}
	_, err := s.With(Assign("--set", Optional, "skim"))
	if want := `--set: optional_fields: there is no field "skim"; did you mean "skin"?`; err == nil || err.Error() != want {
		t.Errorf("error = %v, want %s", err, want)
	}
}
