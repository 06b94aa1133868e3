package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/replays"
)

func TestCheckListsFailuresBeforeToleratedFindings(t *testing.T) {
	text := report.Check{Name: "a.yaml", Result: &check.Result{
		Findings: []analysis.Finding{
			{Layer: "range", Kind: "missed", Who: "hero → bat", From: 1, To: new(world.Tick(3)), Tolerated: true, Cause: "a race"},
			{Layer: "aoi", Kind: "ghost", Who: "hero → wolf", From: 4, Cause: "no Leave"},
		},
		Expectations: 3,
		Failed:       []analysis.FailedExpectation{{Line: 9, Tick: 5, Observer: "hero", Subject: "wolf", Field: "hp", Cause: "it is near"}},
	}}.String()
	const want = `
tick 4 to the end: aoi ghost hero → wolf
  no Leave
ticks 1 to 3: range missed hero → bat (tolerated)
  a race

a.yaml:9: at tick 5, hero should not see wolf.hp, but it is near

FAILED: 1 finding, and 1 that the strategy tolerates; 2 of 3 expectations held
`
	if !strings.HasSuffix(text, want) {
		t.Errorf("got:\n%s\nwant it to end with:%s", text, want)
	}
}

func TestExploreJSONHasAScenarioThatFails(t *testing.T) {
	doc, err := replays.OpenBundled("ghost-enter")
	if err != nil {
		t.Fatal(err)
	}
	summary, err := explore.Summarize(t.Context(), history.New(doc, doc.Settings.Engine, 0), explore.Options{})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(report.NewExplore(doc.Name, summary))
	if err != nil {
		t.Fatal(err)
	}
	var got struct{ Smallest report.Smallest }
	if err := json.Unmarshal(encoded, &got); err != nil || got.Smallest.Entities != 2 || got.Smallest.Ticks != 2 {
		t.Fatalf("%s, %v", encoded, err)
	}
	smallest, err := replays.Read("smallest", strings.NewReader(got.Smallest.Scenario))
	if err != nil || check.Run(smallest, func(int, int) {}).OK {
		t.Errorf("the scenario must open and fail (%v):\n%s", err, got.Smallest.Scenario)
	}
}

func TestMoveRowsKeepAColumnOnceTheyHaveHadIt(t *testing.T) {
	doc, err := replays.Read("test", strings.NewReader(`
ticks: 2
entities:
  - {id: a, team: red, instance: cave, worker: 1, shape: {kind: sphere, radius: 2}}
  - {id: b, player: true, at: [9, 0], shape: {kind: cube}}
script: [{tick: 1, entity: a, set: {team: ""}}]`))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := report.Events(t.Context(), &got, doc, []report.Layer{report.Moves}, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	const want = `{"tick":0,"event":"spawn","id":"a"}
{"tick":0,"event":"spawn","id":"b"}
{"tick":0,"id":"a","x":0,"y":0,"z":0,"player":false,"radius":2,"team":"red","instance":"cave"}
{"tick":0,"id":"b","x":9,"y":0,"z":0,"player":true}
{"tick":1,"id":"a","x":0,"y":0,"z":0,"player":false,"radius":2,"team":"","instance":"cave"}
{"tick":1,"id":"b","x":9,"y":0,"z":0,"player":true}
`
	if got.String() != want {
		t.Errorf("got:\n%swant:\n%s", &got, want)
	}
}

func TestATicketHasTheFailedRoutes(t *testing.T) {
	doc, err := replays.OpenBundled("door")
	if err != nil {
		t.Fatal(err)
	}
	routes := []check.FailedRoute{{Entity: "guard", From: 2, To: 9, Target: [3]float64{5, 0, 0}, Short: 5}}
	var junit strings.Builder
	err = report.Check{Result: &check.Result{OK: true, FailedRoutes: routes}}.Ticket(doc).WriteJUnit(&junit)
	const want = "Route: ticks 2 to 9: guard has no way to [5, 0, 0]; the nearest point that it can reach is [0, 0, 0], which is 5.00 m short"
	if err != nil || !strings.Contains(junit.String(), want) || !strings.Contains(junit.String(), `failures="0"`) {
		t.Errorf("%v:\n%s", err, junit.String())
	}
}
