package ranges_test

import (
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/explore"
)

func TestTheExplorerCatchesA2WithNoCatchUp(t *testing.T) {
	ticks := [][]engine.Command{
		{engine.Spawn("hero", geom.Point{}, engine.Traits{Player: true}), engine.Spawn("wolf", geom.Point{X: 10000}, engine.Traits{})},
		{engine.Place("hero", geom.Point{X: 2500}), engine.Place("wolf", geom.Point{X: 7500})},
	}
	run := explore.Run{Config: engine.DefaultConfig(), Steps: len(ticks), Step: func(step int) (world.Tick, []engine.Command) {
		return world.Tick(step), ticks[step]
	}}
	if intact := explore.Search(t.Context(), run, explore.Options{}); !intact.Exhaustive || intact.Failure != nil {
		t.Fatalf("before it is broken: %+v", intact)
	}
	ranges.BreakA2(t)
	if broken := explore.Search(t.Context(), run, explore.Options{}); broken.Failure == nil || !broken.Failure.Finding.Race.Happened() {
		t.Errorf("after it is broken: %+v", broken)
	}
}
