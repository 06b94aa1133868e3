package scenario_test

import (
	"reflect"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
	"aoiviz/internal/document"
	"aoiviz/internal/props"
	"aoiviz/replays/internal/scenario"
)

func spawn(id string, traits engine.Traits) engine.Change {
	traits.Assigned = true
	return engine.Change{Verb: engine.VerbSpawn, ID: id, Traits: traits}
}

func set(id string, traits engine.Traits) engine.Change {
	traits.Assigned = true
	return engine.Change{Verb: engine.VerbSet, ID: id, Traits: traits}
}

func write(ticks ...[]engine.Change) string {
	return string(scenario.Write(document.Repro{Config: engine.DefaultConfig(), Ticks: ticks}))
}

func wantChanges(t *testing.T, text string, want ...[]engine.Change) {
	t.Helper()
	s := mustParse(t, text)
	for tick := range want {
		var got []engine.Change
		for _, command := range s.Commands(tick) {
			change, _ := command.Change()
			got = append(got, change)
		}
		if !reflect.DeepEqual(got, want[tick]) {
			t.Errorf("tick %d:\n got %+v\nwant %+v\n%s", tick, got, want[tick], text)
		}
	}
}

func TestEveryPropertyIsReadAsItWasWritten(t *testing.T) {
	const other = "a, b: null" // it needs quotes
	validate := validator(t)
	for _, p := range props.All() {
		values := []props.Value{{Bool: true, Int: 7, Text: other, List: []string{other}, Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 9}}}
		switch p.Kind {
		case props.Enum:
			values = []props.Value{{Text: p.Choices[len(p.Choices)-1], List: p.Choices}}
		case props.Integer, props.Length:
			values = append(values, props.Value{Int: int32(p.Min)}, props.Value{Int: int32(p.Max)})
		case props.Area:
			values = append(values, props.Value{List: []string{}}, props.Value{List: []string{"all", "007"}})
		case props.Shape:
			values = append(values, props.Value{Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: 9, HeightCm: 50}},
				props.Value{Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{1, 2, 3}, YawDeg: -22.5}})
		default:
		}
		for _, v := range values {
			var traits, defaults engine.Traits
			p.Set(&traits, v)
			ticks := [][]engine.Change{{spawn("hero", traits), spawn(other, defaults)}, {set("hero", defaults)}, {set("hero", traits)}}
			text := write(ticks...)
			wantChanges(t, text, ticks...)
			if err := validate(text); err != nil {
				t.Errorf("the schema refuses %s: %v", p.Key, err)
			}
		}
	}
}

func TestAnOwnerIsWrittenOnlyIfItIsInTheScene(t *testing.T) {
	ownedBy := func(id string) (traits engine.Traits) {
		traits.Owner = id
		return traits
	}
	later := []engine.Change{spawn("hero", engine.Traits{})}
	text := write([]engine.Change{spawn("pet", ownedBy("hero")), spawn("stray", ownedBy("gone"))}, later, []engine.Change{set("pet", ownedBy("gone"))})
	wantChanges(t, text, []engine.Change{spawn("pet", ownedBy("hero")), spawn("stray", ownedBy(""))}, later, []engine.Change{set("pet", ownedBy(""))})
}

func TestEveryVerbIsReadAsItWasWritten(t *testing.T) {
	player, at := engine.Traits{Player: true}, geom.Point{X: 1, Y: -250, Z: 3}
	start := []engine.Change{spawn("hero", player), spawn("wolf", engine.Traits{})}
	steps := []engine.Change{
		{Verb: engine.VerbPlace, ID: "hero", At: at}, {Verb: engine.VerbTeleport, ID: "wolf", At: at},
		{Verb: engine.VerbAttack, ID: "hero", Target: "wolf"}, {Verb: engine.VerbDespawn, ID: "wolf"}, spawn("wolf", player),
	}
	for _, order := range []replication.Order{
		{Verb: replication.Reward, Text: "gold"}, {Verb: replication.Disconnect}, {Verb: replication.Connect},
		{Verb: replication.Drop, Text: "wolf"}, {Verb: replication.Delay, Text: "wolf", Ticks: 2}, {Verb: replication.Repeat, Text: "wolf", Ticks: 3},
	} {
		steps = append(steps, engine.Change{Verb: engine.VerbOrder, ID: "hero", Order: order})
	}
	value := engine.Change{Verb: engine.VerbSetValue, ID: "hero", Target: "hp", Value: "9"}
	wantChanges(t, write(start, steps, []engine.Change{value}), start, steps, []engine.Change{set("hero", player), value})
}

func TestAnExpectationKeepsItsField(t *testing.T) {
	text := string(scenario.Write(document.Repro{
		Config: engine.DefaultConfig(), Ticks: [][]engine.Change{{spawn("hero", engine.Traits{}), spawn("wolf", engine.Traits{})}},
		Expectations: []document.Expectation{{Observer: "hero", Subject: "wolf", Field: "hp"}},
	}))
	want := document.Expectation{Observer: "hero", Subject: "wolf", Field: "hp", Line: strings.Count(text, "\n")}
	if got := mustParse(t, text).Expectations; len(got) != 1 || got[0] != want {
		t.Errorf("got %+v from\n%s", got, text)
	}
}
