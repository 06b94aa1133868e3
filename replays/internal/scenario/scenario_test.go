package scenario_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays/internal/scenario"
)

func parse(text string, overrides ...settings.Assignment) (*scenario.Scenario, error) {
	return scenario.Parse("file", strings.NewReader(text), func(fromFile []settings.Assignment) (settings.Settings, error) {
		return settings.Default().With(append(fromFile, overrides...)...)
	})
}

func mustParse(t *testing.T, text string, overrides ...settings.Assignment) *scenario.Scenario {
	t.Helper()
	s, err := parse(text, overrides...)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return s
}

// positions runs a scenario, and lists each entity's position on each tick. An id is
// followed by ' for each later generation, - if it is not a player, and ! if it teleported.
func positions(s *scenario.Scenario) string {
	var ticks []string
	e := engine.New(s.Settings.Engine)
	for step := range s.Settings.Ticks {
		f := e.Step(s.Tick(step), s.Commands(step))
		line := fmt.Sprint(f.Tick, ":")
		for slot, b := range f.World.Bodies {
			if entity := f.World.Entities[slot]; b.Alive {
				line += fmt.Sprintf(" %s%s%s%s@%s,%s", entity.ID, strings.Repeat("'", int(entity.Generation)-1),
					map[bool]string{false: "-"}[b.Player], map[bool]string{true: "!"}[b.Teleported],
					geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y))
			}
		}
		ticks = append(ticks, line)
	}
	return strings.Join(ticks, " | ")
}

func wantPositions(t *testing.T, s *scenario.Scenario, want string) {
	t.Helper()
	if got := positions(s); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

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
	wantPositions(t, mustParse(t, fullScenario),
		"0: hero@0,0 007@0,0 | 1: hero@2,0 007@0,1 | 2: hero!@0,60 007-@0,1.5 | 3: hero@2,60 007'-@3,3")
}

func TestACrowdFollowsItsSeedAndShare(t *testing.T) {
	const crowd = "ticks: 1\ncrowds: [{id: c, count: 10, area: [5, 5, -5, -5], players: 0.3}]"
	first := positions(mustParse(t, crowd))
	if strings.Count(first, "@") != 10 || strings.Count(first, "-@") != 7 {
		t.Errorf("want 3 players of 10: %s", first)
	}
	if first != positions(mustParse(t, crowd)) || first == positions(mustParse(t, crowd, settings.Assign("--set", settings.Seed, "2"))) {
		t.Error("the crowd is not a function of the seed")
	}
}

func TestBadScenariosNameLineAndCause(t *testing.T) {
	const hero = "entities: [{id: hero}]\n"
	for text, want := range map[string]string{
		"title: x\nentites: []":                                   `file:2: unknown key "entites"; did you mean "entities"?`,
		"title: x\nenter: 5":                                      `file:2: unknown key "enter"; did you mean "aoi.enter"?`,
		"walls: [{from: [0, 0]}]":                                 "file:1: walls: a wall needs from and to",
		"script: [{door: gate, open: true}]":                      `file:1: door: no door is called "gate"`,
		"entities: [{id: a, owner: b}]":                           `file:1: owner: no entity is called "b"`,
		"entities: [{id: a, values: {mana: 1}}]":                  `file:1: values: unknown key "mana"`,
		hero + "script: [{entity: hero, connected: false}]":       "hero is not a player, so it has no client",
		hero + "script: [{entity: hero, walk: [1, 1], speed: 2}]": "file:2: speed: nothing in this step uses this key",
		hero + "expect: [{observer: hero, hides: [hero.hq]}]":     `there is no field "hq"; did you mean "hp"?`,
		"entities: [{id: a, pos: [1, 2]}]":                        `unknown key "pos"; did you mean "at"?`,
		"entities:\n- {id: a}\n- {id: a}":                         `file:3: entities: the id "a" is in use`,
		"entities:\n- {at: [0, 0]}":                               "file:2: entities: an entity needs an id",
		"entities:\n- {id: a, at: [1]}":                           "file:2: at: expected [x, y] or [x, y, z], found a list of 1",
		"entities:\n- {id: a, at: [.nan, 0]}":                     "file:2: at: expected a finite number",
		"entities:\n- {id: a, at: [2e7, 0]}":                      "file:2: at: 2e7 is past the coordinate limit",
		"entities:\n- {id: a, shape: {radius: 1}}":                "file:2: shape: needs a kind",
		"entities:\n- {id: a, shape: {kind: cube, radius: 1}}":    `file:2: shape: unknown key "radius"`,
		"crowds: [{count: 1000001}]":                              "past the limit of 1,000,000 entities",
		hero + "script: [{entity: herp, place: [0, 0]}]":          `file:2: entity: no entity is called "herp"; did you mean "hero"?`,
		hero + "script: [{despawn: hero}, {despawn: hero}]":       `file:2: despawn: "hero" has despawned by tick 0`,
		hero + "script: [{tick: 1, entity: hero}]":                "file:2: script: this step does nothing",
		hero + "script: [{walk: [1, 1]}]":                         "file:2: walk: this step also needs the key entity",
		hero + "expect: [{observer: hero, sees: [nobody]}]":       `file:2: sees: no entity is called "nobody"`,
		"area: [[0, 0], [1, 1]]":                                  "at least three corners",
		"script: [{block: a, spin: 9}]":                           `no block is called "a"`,
		"crowds: [{count: 1, player: true}]":                      `file:1: crowds: unknown key "player"`,
		"entities:\n- {id: a, importance: 0}":                     "file:2: importance: expected a whole number from 1 to 1000000",
		"entities:\n- {id: a, team: [red]}":                       "file:2: team: expected a single value",
		"entities:\n- {id: a, cheats: [no-wrld]}":                 `file:2: cheats: unknown value "no-wrld"; did you mean "no-world"?`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzScenario(f *testing.F) {
	f.Add(fullScenario)
	for _, name := range []string{"door", "reorder", "team-change", "wrong-hit"} {
		f.Add(string(must(os.ReadFile("../../bundled/" + name + ".yaml"))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		const maxCommands = 100 // running more would only slow the fuzzer down
		s, err := parse(text, settings.Assign("test", settings.Ticks, "4"))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "file") {
				t.Errorf("the error does not say where: %v", err)
			}
			return
		}
		if len(s.Commands(0)) < maxCommands && positions(s) == "" {
			t.Error("it opened, but has no tick")
		}
		// Whatever the layout is, the editor must either make the edit or report an error.
		if e, err := yamledit.Parse(text); err == nil {
			if e.SetTop("title", "edited"); e.Err() == nil {
				if edited, err := parse(e.String()); err == nil && edited.Title != "edited" {
					t.Errorf("the edit was lost:\n%s", e)
				}
			}
		}
	})
}
