package view

import (
	"strings"
	"testing"

	"aoiviz/engine/interest"
	"aoiviz/internal/history"
	"aoiviz/replays"
)

func captureStep(t *testing.T, scenario string, step int) *Snapshot {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(scenario))
	if err != nil {
		t.Fatal(err)
	}
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(step)
	return Capture(h, Focus{Observer: "hero", Subject: "wolf"})
}

func TestVerdictsComeWithTheirNumbers(t *testing.T) {
	const scenario = `
entities: [{id: hero, player: true}, {id: wolf, at: [50, 0.01]}]
script: [{tick: 1, entity: wolf, place: [50, 0]}, {tick: 2, entity: wolf, place: [55, 0]}, {tick: 3, entity: wolf, teleport: [52, 0]}]`
	for step, want := range []string{
		"50.01 m > enter 50 m: 0.01 m outside the enter radius",
		"50.00 m ≤ enter 50 m: leaves if it moves 5.01 m farther",
		"55.00 m ≤ leave 55 m: leaves if it moves 0.01 m farther",
		"52.00 m > enter 50 m: teleported, so the enter radius applies",
	} {
		if a := captureStep(t, scenario, step).Answer; a.Stages[interest.StageDistance].Detail+": "+a.Outlook != want {
			t.Errorf("tick %d: %+v, want %s", step, a, want)
		}
	}
}
