package check_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/check"
	"aoiviz/replays"
)

// In this scenario, wolf enters on tick 2 and leaves on tick 4.
const visit = `
ticks: 6
entities: [{id: hero, player: true}, {id: wolf, at: [60, 0]}]
script: [{tick: 2, entity: wolf, teleport: [40, 0]}, {tick: 4, entity: wolf, teleport: [60, 0]}]
`

func run(t *testing.T, scenario string) *check.Result {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(scenario))
	if err != nil {
		t.Fatal(err)
	}
	return check.Run(doc, func(int, int) {})
}

func TestRunCountsEvents(t *testing.T) {
	r := run(t, visit+"expect: [{tick: 3, observer: hero, sees: [wolf]}]")
	if !r.OK || r.Ticks != 6 || r.Entities != 2 || r.Oracle != analysis.Full || r.Expectations != 1 || len(r.Findings) > 0 {
		t.Errorf("%+v", r)
	}
	if m := r.Metrics; m.AOIEnters != 1 || m.AOILeaves != 1 || m.Churn != 2 || m.Network == nil || m.ClientLeaves != 1 {
		t.Errorf("%+v", m)
	}
}

func TestAFailedExpectationFailsTheRun(t *testing.T) {
	r := run(t, visit+"expect: [{tick: 5, observer: hero, sees: [wolf]}]")
	want := analysis.FailedExpectation{Line: 5, Tick: 5, Observer: "hero", Subject: "wolf", Sees: true, Cause: "it fails the distance stage: 60.00 m > enter 50 m"}
	if r.OK || len(r.Failed) != 1 || r.Failed[0] != want {
		t.Errorf("ok = %t, and failed = %+v", r.OK, r.Failed)
	}
}

func TestRunSaysWhatWasSwitchedOff(t *testing.T) {
	if r := run(t, visit+"oracle: {enabled: false}\nnet: {enabled: false}"); r.Oracle != analysis.Off || r.Metrics.Network != nil {
		t.Errorf("%+v", r)
	}
}

func TestTheBusiestClientIsNotHiddenByIdleOnes(t *testing.T) {
	var scenario strings.Builder
	scenario.WriteString("ticks: 110\nentities:\n")
	for i := range 150 {
		fmt.Fprintf(&scenario, "  - {id: idle%d, player: true, at: [%d, 1000]}\n", i, 200*i)
	}
	scenario.WriteString("  - {id: hero, player: true}\n")
	scenario.WriteString("crowds: [{id: wolf, count: 30, area: [-20, -20, 20, 20], speed: 2}]\n")
	if m := run(t, scenario.String()).Metrics; m.WorstClient != "hero" || m.BytesP99Worst < 30*11 || m.BytesP99 > 30 {
		t.Errorf("%+v", *m.Network)
	}
}

func TestRevocationDelay(t *testing.T) {
	const hiding = `
ticks: 20
entities: [{id: hero, player: true}, {id: spy}]
script: [{tick: 5, entity: spy, set: {hidden: true}}]
`
	for settings, want := range map[string]int{
		"":                      0,
		"faults: [lazy-revoke]": 15,
		"net: {latency: 2}":     2,
		"net: {latency: 2}\noracle: {enabled: false}": 2,
	} {
		if got := run(t, hiding+settings).Metrics.RevocationDelay; got != want {
			t.Errorf("%q: revocation delay = %d, want %d", settings, got, want)
		}
	}
}
