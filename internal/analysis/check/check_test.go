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

func TestExpectationsOverTicksAndTeams(t *testing.T) {
	// The rogue is hidden until tick 6, and only near and late are close to it. Late joins blue on tick 3.
	const raid = `
ticks: 10
entities:
  - {id: far, player: true, team: blue, at: [200, 0]}
  - {id: near, player: true, team: blue}
  - {id: late, player: true, at: [1, 0]}
  - {id: pet, team: green}
  - {id: rogue, player: true, team: red, hidden: true, at: [9, 0]}
script: [{tick: 3, entity: late, set: {team: green}}, {tick: 6, entity: rogue, set: {hidden: false}}]
`
	for expectation, want := range map[string]string{
		"tick: 0, until: 5, team: blue, hides: [rogue]":              "",
		"tick: 0, until: 6, team: blue, hides: [rogue]":              "6 near rogue;",
		"tick: 2, until: 900, team: blue, hides: [rogue, late]":      "2 near late;6 near rogue;",
		"tick: 6, until: 9, team: blue, sees: [rogue]":               "6 far rogue;",
		"tick: 6, until: 9, observer: near, sees: [rogue]":           "",
		"tick: 6, until: 9, observer: near, sees: [rogue.inventory]": "6 near rogue;",
		"tick: 0, until: 9, team: green, sees: [near]":               "",
		"tick: 0, until: 9, team: green, hides: [near]":              "3 late near;",
		"tick: 0, until: 2, team: green, hides: [near]":              "2  near;",
		"tick: 0, until: 900, team: bleu, hides: [rogue]":            "9  rogue;",
		"tick: 0, team: blue, sees: [far]":                           "0 near far;",
	} {
		r, got := run(t, raid+"expect: [{"+expectation+"}]"), ""
		for _, x := range r.Failed {
			got += fmt.Sprintf("%d %s %s;", x.Tick, x.Observer, x.Subject)
		}
		if got != want || r.OK != (want == "") || r.Expectations != 1+strings.Count(expectation, "late]") {
			t.Errorf("%s: of %d, these failed: %q, want %q", expectation, r.Expectations, got, want)
		}
	}
	for expectation, want := range map[string]string{
		"tick: 5, until: 4, team: blue, hides: [rogue]": "until (4) is before tick (5)",
		"observer: near, team: blue, hides: [rogue]":    "both an observer and a team",
		"until: 4, hides: [rogue]":                      "needs an observer or a team",
	} {
		if _, err := replays.Read("test", strings.NewReader(raid+"expect: [{"+expectation+"}]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expectation, err, want)
		}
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
