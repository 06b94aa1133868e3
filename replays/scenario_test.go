package replays_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/bundled"
)

const fullScenario = `
script: # before the entities, and out of order
  - {tick: 3, despawn: 007}
  - {tick: 3, spawn: {id: 007, at: [3, 3]}}
  - {tick: 1, entity: hero, walk: [2, 0]}
  - {tick: 2, entity: hero, teleport: [0, 60]}
  - {tick: 1, entity: 007, goto: [0, 1.5], speed: 1}
  - {tick: 2, entity: 007, set: {player: false}}
  - {tick: 99, entity: hero, place: [0, 0]}
entities:
  - &person {id: hero, player: true, at: [0, 0], shape: {kind: capsule}}
  - {<<: *person, id: 007}
ticks: 4
rate: 1
`

func TestAScriptRunsInTickOrder(t *testing.T) {
	wantStory(t, mustRead(t, fullScenario),
		"0: hero@0,0 007@0,0 | 1: hero@2,0 007@0,1 | 2: hero!@0,60 007-@0,1.5 | 3: hero@2,60 007'-@3,3")
}

func TestJSONIsAScenarioToo(t *testing.T) {
	wantStory(t, mustRead(t, "{\n\t\"ticks\": 1,\n\t\"entities\": [{\"id\": \"a\", \"at\": [1, 2]}]\n}"), "0: a-@1,2")
	wantStory(t, mustRead(t, `{ticks: 1, entities: [{id: a, at: [1, 2]}]}`), "0: a-@1,2")
}

func TestJSONMayEscapeAnyCharacter(t *testing.T) {
	if got, want := mustRead(t, `{"title": "\ud83d\udc3a \u00e9 \\ud83d\\udc3a"}`).Title, `🐺 é \ud83d\udc3a`; got != want {
		t.Errorf("title = %s, want %s", got, want)
	}
}

func TestACrowdFollowsItsSeedAndShare(t *testing.T) {
	const crowd = "ticks: 1\ncrowds: [{id: c, count: 10, area: [5, 5, -5, -5], players: 0.3}]"
	first := story(mustRead(t, crowd))
	if strings.Count(first, "@") != 10 || strings.Count(first, "-@") != 7 {
		t.Errorf("want 3 players of 10: %s", first)
	}
	if first != story(mustRead(t, crowd)) || first == story(mustRead(t, crowd, "seed=2")) {
		t.Error("the crowd is not a function of the seed")
	}
}

func TestLaterSettingsWin(t *testing.T) {
	s := mustRead(t, "aoi: {enter: 80}\nsync.schedule: [1, 0]\nsync: {strategy: b}", "aoi.leave=90", "sync.strategy=A-1").Settings.Engine
	if s.Interest.EnterCm != 8000 || s.Ranges.Strategy != ranges.A1 || !slices.Equal(s.Ranges.Order, []int{1, 0}) {
		t.Errorf("settings = %+v", s)
	}
}

func TestEverySettingReadsWhatItWrites(t *testing.T) {
	s := mustRead(t, "{ticks: 7, rate: 0.5, faults: [lazy-revoke, skip-exact], fields: {mana: party}, grid: {range: 4}, sync: {schedule: [3, 1]}, log: {vanish: never, up: y}}").Settings
	copied := settings.Default()
	for _, setting := range settings.All() {
		var err error
		if copied, err = copied.With(settings.Assign("test", setting.Key, setting.Get(s))); err != nil {
			t.Fatal(err)
		}
	}
	if fmt.Sprint(copied) != fmt.Sprint(s) {
		t.Errorf("got %v, want %v", copied, s)
	}
}

func TestBadScenariosNameLineAndCause(t *testing.T) {
	const hero = "entities: [{id: hero}]\n"
	bomb := "title: &a0 aaaaaaaaaaaaaaaa\n"
	for i := 1; i < 9; i++ {
		bomb += fmt.Sprintf("k%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for text, want := range map[string]string{
		"# nothing\n---\n":                                            "file:1: the file is empty",
		"title: x\nentites: []":                                       `file:2: unknown key "entites"; did you mean "entities"?`,
		"title: x\nenter: 5":                                          `file:2: unknown key "enter"; did you mean "aoi.enter"?`,
		"aoi:\n  entr: 5":                                             `file:2: aoi: unknown key "entr"; did you mean "enter"?`,
		"seed: 1\nseed: 2":                                            `file:2: "seed" is given twice`,
		"aoi:\n\tenter: 5":                                            "file:2: not valid YAML: a tab indents this line",
		"seed: 1\n---\nseed: 2":                                       "file:2: a second YAML document",
		"seed: 1\nentities:\n- {id: a\n- {id: b}":                     "file:3: not valid YAML: did not find expected ',' or '}'",
		"faults: [centre-only]":                                       `file:1: faults: there is no fault "centre-only"; did you mean "center-only"?`,
		"fields: {hp: all}":                                           "file:1: fields: hp: expected nearby, team, party, combat or owner",
		"walls: [{from: [0, 0]}]":                                     "file:1: walls: a wall needs from and to",
		"script: [{door: gate, open: true}]":                          `file:1: door: no door is called "gate"`,
		"entities: [{id: a, owner: b}]":                               `file:1: owner: no entity is called "b"`,
		"entities: [{id: a, values: {mana: 1}}]":                      `file:1: values: unknown key "mana"`,
		hero + "script: [{entity: hero, connected: false}]":           "hero is not a player, so it has no client",
		hero + "script: [{entity: hero, walk: [1, 1], speed: 2}]":     "file:2: speed: nothing in this step uses it",
		hero + "expect: [{observer: hero, hides: [hero.hq]}]":         `there is no field "hq"; did you mean "hp"?`,
		"entities: [{id: a, pos: [1, 2]}]":                            `unknown key "pos"; did you mean "at"?`,
		"aoi: {enter:5}":                                              "put a space after the colon",
		`fields: {"a\eb": team}`:                                      "a field cannot be called",
		"version: 2":                                                  "file:1: version: 2 is newer than this aoiviz",
		"seed: 1\naoi: {enter: 60}":                                   "file:2: aoi.leave (55) is below aoi.enter (60)",
		"grid: {cell: 0}":                                             "file:1: grid.cell: expected metres, from 0.01",
		"grid: {cell: 0.01}":                                          "file:1: aoi.leave spans 5500 cells, past the range limit",
		"sync: {workers: 65}":                                         "file:1: sync.workers: expected a whole number from 1 to the limit of 64",
		"sync: {schedule: [0, 4]}":                                    "file:1: sync.schedule names worker 4",
		"sync: {strategy: c}":                                         `expected naive, a1, a2, b or mixed, found "c"`,
		"entities:\n- {id: a}\n- {id: a}":                             `file:3: entities: the id "a" is in use`,
		"entities:\n- {at: [0, 0]}":                                   "file:2: entities: an entity needs an id",
		"entities:\n- {id: a, at: [1]}":                               "file:2: at: expected [x, y] or [x, y, z], found a list of 1",
		"entities:\n- {id: a, at: [.nan, 0]}":                         "file:2: at: expected a finite number",
		"entities:\n- {id: a, at: [2e7, 0]}":                          "file:2: at: 2e7 is past the coordinate limit",
		"entities:\n- {id: a, shape: {radius: 1}}":                    "file:2: shape: needs a kind",
		"entities:\n- {id: a, shape: {kind: cube, radius: 1}}":        `file:2: shape: unknown key "radius"`,
		"crowds: [{count: 1000001}]":                                  "past the limit of 1,000,000 entities",
		hero + "script: [{entity: herp, place: [0, 0]}]":              `file:2: entity: no entity is called "herp"; did you mean "hero"?`,
		hero + "script: [{despawn: hero}, {despawn: hero}]":           `file:2: despawn: "hero" has despawned by tick 0`,
		hero + "script: [{tick: 1, entity: hero}]":                    "file:2: script: this step does nothing",
		hero + "script: [{walk: [1, 1]}]":                             "file:2: walk: needs entity beside it",
		hero + "expect: [{observer: hero, sees: [nobody]}]":           `file:2: sees: no entity is called "nobody"`,
		"title: " + strings.Repeat("[", 70) + strings.Repeat("]", 70): "past the depth limit of 64",
		bomb: "past the size limit of 16 MiB",
	} {
		wantError(t, text, want)
	}
}

func TestBundledScenariosShowWhatTheySay(t *testing.T) {
	underNaive := map[string][]string{
		"tour":            {"44 range ghost hero bat"},
		"duplicate-enter": {"24 range duplicate-enter hero wolf", "103 range duplicate-leave hero wolf"},
		"ghost-enter":     {"24 range ghost hero bat"},
		"wrong-hit":       {"23 range ghost archer stag", "26 range wrong-hit archer stag", "34 range wrong-hit archer stag", "73 range duplicate-enter archer stag"},
		"missed-enter":    {"24 range missed hero boar", "100 aoi missed hero boar", "159 client diverged hero boar"},
	}
	run := func(name string, strategy ranges.Strategy) *check.Result {
		doc, err := replays.OpenBundled(name, settings.Assign("test", settings.Strategy, strategy.String()))
		if err != nil {
			t.Fatal(err)
		}
		return check.Run(doc, func(int, int) {})
	}
	for _, name := range bundled.Names() {
		if _, isLog := bundled.Config(name); isLog {
			continue // it is for audit, and is tested there
		}
		for _, strategy := range []ranges.Strategy{ranges.A1, ranges.A2, ranges.Mixed} {
			if c := run(name, strategy); !c.OK || c.Expectations == 0 || strategy != ranges.Mixed && len(c.Findings) > 0 {
				t.Error(c)
			}
		}
		var found []string
		for _, f := range run(name, ranges.Naive).Findings {
			found = append(found, fmt.Sprintf("%d %s %s %s %s", f.From, f.Layer, f.Kind, f.Observer, f.Subject))
		}
		if name == "hotspot" && len(found) == 0 || name != "hotspot" && !slices.Equal(found, underNaive[name]) {
			t.Errorf("%s under naive: findings = %q", name, found)
		}
	}
	if files, _ := filepath.Glob(filepath.Join("bundled", "*.yaml")); len(files) != len(bundled.Names()) {
		t.Errorf("%q are not all in Names", files)
	}
}

func TestAFileWinsOverABundledName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("tour", []byte("title: mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if doc, err := replays.Open("tour"); err != nil || doc.Title != "mine" {
		t.Errorf("opened %+v, %v", doc, err)
	}
}
