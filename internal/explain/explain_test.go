package explain_test

import (
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
)

// scene has a player, hero, at the origin, and wolf at a distance from it.
func scene(distanceCm int32, wolf engine.Traits) *engine.Engine {
	e := engine.New(engine.DefaultConfig())
	e.Step(0, []engine.Command{
		engine.Spawn("hero", geom.Point{}, engine.Traits{Player: true}),
		engine.Spawn("wolf", geom.Point{X: distanceCm}, wolf),
	})
	return e
}

func TestAskNamesTheFirstStageThatFails(t *testing.T) {
	for _, c := range []struct {
		distanceCm             int32
		wolf                   engine.Traits
		stage, detail, outlook string
	}{
		{5001, engine.Traits{}, "distance", "50.01 m > enter 50 m", "0.01 m outside the enter radius"},
		{20000, engine.Traits{}, "candidate", "8 cells away, range 3", "150.00 m outside the enter radius"},
		{1000, engine.Traits{Region: "cave"}, "world", "different regions", "not visible at any distance"},
		{1000, engine.Traits{Standing: world.Standing{Hidden: true}}, "relation", "hidden, and not an ally", "40.00 m inside the enter radius"},
	} {
		a := explain.Ask(scene(c.distanceCm, c.wolf), "hero", "wolf")
		if a.Visible || a.Stage == nil || *a.Stage != c.stage || a.Outlook != c.outlook || len(a.Fields) > 0 {
			t.Fatalf("want the %s stage to fail, with %q: %+v", c.stage, c.outlook, a)
		}
		s := a.Stages[slices.IndexFunc(a.Stages, func(s explain.Stage) bool { return s.Name == c.stage })]
		if s.Detail != c.detail || *s.Passed || s.Wrong {
			t.Errorf("got %+v, want the detail %q", s, c.detail)
		}
	}
}

func TestAskListsTheFieldsOfAVisibleSubject(t *testing.T) {
	a := explain.Ask(scene(5000, engine.Traits{Standing: world.Standing{Owner: "hero"}}), "hero", "wolf")
	if !a.Visible || a.Stage != nil || *a.Distance != 50 || a.Outlook != "leaves if it moves 5.01 m farther" {
		t.Errorf("%+v", a)
	}
	if want := []string{"position", "appearance", "inventory"}; !slices.Equal(a.Fields, want) {
		t.Errorf("fields = %q, want %q", a.Fields, want)
	}
}

func TestCheckExpectation(t *testing.T) {
	for _, c := range []struct {
		distanceCm int32
		x          document.Expectation
		want       string
	}{
		{1000, document.Expectation{Observer: "hero", Subject: "wolf", Sees: true}, ""},
		{1000, document.Expectation{Observer: "hero", Subject: "bat"}, ""},
		{1000, document.Expectation{Observer: "hero", Subject: "wolf"}, "it is 10.00 m away (leaves if it moves 45.01 m farther)"},
		{6000, document.Expectation{Observer: "hero", Subject: "wolf", Sees: true}, "it fails the distance stage: 60.00 m > enter 50 m"},
		{1000, document.Expectation{Observer: "hero", Subject: "wolf", Field: "inventory", Sees: true}, "its audience is owner: the observer does not own it"},
		{1000, document.Expectation{Observer: "wolf", Subject: "hero"}, "wolf is not a live player"},
	} {
		if got := explain.CheckExpectation(scene(c.distanceCm, engine.Traits{}), c.x).Failure; got != c.want {
			t.Errorf("%+v: got %q, want %q", c.x, got, c.want)
		}
	}
}

func TestAFailedExpectationGivesTheInspectorsDistance(t *testing.T) {
	e := scene(0, engine.Traits{})
	e.Step(1, []engine.Command{engine.Spawn("bat", geom.Point{X: 2311, Y: 20}, engine.Traits{})}) // 23.1109 m away
	failure := explain.CheckExpectation(e, document.Expectation{Observer: "hero", Subject: "bat"}).Failure
	stages := explain.Ask(e, "hero", "bat").Stages
	detail := stages[slices.IndexFunc(stages, func(s explain.Stage) bool { return s.Name == "distance" })].Detail
	if !strings.Contains(failure, "23.12 m") || !strings.Contains(detail, "23.12 m") {
		t.Errorf("want 23.12 m in both %q and %q", failure, detail)
	}
}
