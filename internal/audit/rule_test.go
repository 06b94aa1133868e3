package audit

import (
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// defaultRule has radii of 50 m and 55 m, and a range of 3 cells of 25 m.
func defaultRule(kind settings.Rule) Rule {
	s := settings.Settings{Engine: engine.DefaultConfig(), Log: settings.Log{Rule: kind}}
	if kind == settings.ByExpression {
		s.Log.Sees, s.Log.ReachCm = "distance <= 50", 5000
	}
	rule := NewRule(s)
	rule.BeginTick(&world.World{Bodies: make([]world.Body, 2), Entities: make([]world.Entity, 2)}, nil)
	return rule
}

// pairApart returns a subject at x, and an observer at the origin.
func pairApart(xCm, extentCm int32) Pair {
	return Pair{Pair: world.Pair{Subject: 1}, SubjectPos: geom.Point{X: xCm}, ExtentCm: extentCm}
}

func TestEveryValueOfTheSettingHasARow(t *testing.T) {
	var kinds []string
	for _, row := range ruleTypes {
		kinds = append(kinds, row.kind.String())
	}
	setting, _ := settings.Lookup(settings.LogRule)
	if slices.Sort(kinds); !slices.Equal(kinds, slices.Sorted(slices.Values(setting.Choices()))) {
		t.Errorf("ruleTypes has %q, but log.rule accepts %q", kinds, setting.Choices())
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		kind          settings.Rule
		xCm, extentCm int32
		want          Verdict
	}{
		{settings.ByRadius, 5000, 0, In}, {settings.ByRadius, 5001, 0, Either},
		{settings.ByRadius, 5500, 0, Either}, {settings.ByRadius, 5501, 0, Out}, {settings.ByRadius, 6000, 1000, In},
		{settings.AtMost, 100, 0, Either}, {settings.AtMost, 5500, 0, Either}, {settings.AtMost, 5501, 0, Out},
		{settings.ByCells, 9999, 0, In}, {settings.ByCells, 10000, 0, Out}, {settings.ByCells, -7500, 0, In}, {settings.ByCells, -7501, 0, Out},
		{settings.ByBox, 7499, 0, In}, {settings.ByBox, 7500, 0, Out}, {settings.ByBox, -5000, 0, In}, {settings.ByBox, -5001, 0, Either}, {settings.ByBox, -7501, 0, Out},
		{settings.ByExpression, 5000, 0, In}, {settings.ByExpression, 5001, 0, Out},
	} {
		if got := defaultRule(c.kind).Verdict(pairApart(c.xCm, c.extentCm)); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// The broad phase relies on ReachCm, and the report relies on RequiresEnter.
func TestEveryRuleAgreesWithItsReachAndTraits(t *testing.T) {
	const extentCm = 300
	for _, row := range ruleTypes {
		rule, sawIn := defaultRule(row.kind), false
		for x := int32(-20000); x <= 20000; x += 50 {
			v := rule.Verdict(pairApart(x, extentCm))
			if v != Out && int64(max(x, -x)) > rule.ReachCm(0, extentCm) {
				t.Fatalf("%v: a subject at %d cm is past its reach, but is not Out", row.kind, x)
			}
			sawIn = sawIn || v == In
		}
		if traits := rule.Traits(); sawIn != traits.RequiresEnter || len(traits.Layers) == 0 {
			t.Errorf("%v: some verdict was In: %t, but its traits are %+v", row.kind, sawIn, traits)
		}
	}
}
