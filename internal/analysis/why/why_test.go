package why_test

import (
	"strings"
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis/why"
	"aoiviz/replays"
)

func TestRunAnswersForTheGivenTick(t *testing.T) {
	doc, err := replays.Read("test", strings.NewReader(`
ticks: 4
entities: [{id: hero, player: true}, {id: wolf, at: [60, 0]}]
script: [{tick: 2, entity: wolf, teleport: [40, 0]}]`))
	if err != nil {
		t.Fatal(err)
	}
	noProgress := func(int, int) {}
	for tick, visible := range map[world.Tick]bool{1: false, 2: true} {
		if a, err := why.Run(doc, tick, "hero", "wolf", noProgress); err != nil || a.Tick != tick || a.Visible != visible {
			t.Errorf("tick %d: %+v, %v", tick, a, err)
		}
	}
	if _, err := why.Run(doc, 1, "hero", "wulf", noProgress); err == nil || !strings.Contains(err.Error(), "wolf") {
		t.Errorf("a misspelt id must get a suggestion: %v", err)
	}
}
