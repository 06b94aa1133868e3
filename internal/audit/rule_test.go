package audit

import (
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

// defaultRule has radii of 50 m and 55 m, and a range of 3 cells of 25 m.
func defaultRule(kind settings.Rule) Rule {
	return NewRule(settings.Settings{Engine: engine.DefaultConfig(), Log: settings.Log{Rule: kind}})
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
	} {
		if got := defaultRule(c.kind).Verdict(Pair{SubjectPos: geom.Point{X: c.xCm}, ExtentCm: c.extentCm}); got != c.want {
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
			v := rule.Verdict(Pair{SubjectPos: geom.Point{X: x}, ExtentCm: extentCm})
			if v != Out && int64(max(x, -x)) > rule.ReachCm(extentCm) {
				t.Fatalf("%v: a subject at %d cm is past its reach, but is not Out", row.kind, x)
			}
			sawIn = sawIn || v == In
		}
		if traits := rule.Traits(); sawIn != traits.RequiresEnter || len(traits.Layers) == 0 {
			t.Errorf("%v: some verdict was In: %t, but its traits are %+v", row.kind, sawIn, traits)
		}
	}
}
