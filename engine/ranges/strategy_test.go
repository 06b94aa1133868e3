package ranges_test

import (
	"slices"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

func TestEachStrategyTakesItsDocumentedSteps(t *testing.T) {
	want := map[ranges.Strategy][]string{
		ranges.Naive: {"sync", "fire", "publish"},
		ranges.A1:    {"hop", "await", "sync", "fire", "publish"},
		ranges.A2:    {"reserve", "catch up", "fire", "write"},
		ranges.B:     {"sync", "fire", "publish", "scan"},
		ranges.Mixed: {"sync", "fire", "publish", "scan", "reserve", "catch up", "fire", "write"},
	}
	for _, strategy := range ranges.Strategies() {
		for _, schedule := range ranges.Schedules() {
			config := ranges.DefaultConfig()
			config.Strategy, config.Schedule, config.ScanEveryTicks = strategy, schedule, 1
			system := ranges.NewSystem(config, reachCm, 1)
			w := world.World{Bodies: []world.Body{{Alive: true}}, Entities: []world.Entity{{Worker: 0}}}
			system.Tick(&w, ranges.Control{})

			w.Bodies[0].Pos.X += config.CellCm
			var got []string
			for _, step := range system.Tick(&w, ranges.Control{Probe: true}).Steps {
				if step.Worker == 0 && step.Kind != ranges.Idle {
					got = append(got, step.Kind.String())
				}
			}
			if !slices.Equal(got, want[strategy]) {
				t.Errorf("%v under %v: the steps are %q, want %q", strategy, schedule, got, want[strategy])
			}
		}
	}
}
