package ranges

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

func TestReplicasMatchTheWorldAfterEveryTick(t *testing.T) {
	for _, strategy := range Strategies() {
		config := DefaultConfig()
		config.Strategy = strategy
		system, rng := NewSystem(config, 5500, 1), rand.New(rand.NewPCG(1, 1))
		w := world.World{Bodies: make([]world.Body, 20), Entities: make([]world.Entity, 20)}
		for range 50 {
			for i := range w.Bodies {
				w.Entities[i].Worker = int32(i)
				w.Bodies[i] = world.Body{
					Pos:   geom.Point{X: rng.Int32N(20000) - 10000},
					Alive: rng.IntN(5) > 0, Player: i%2 == 0, Region: world.Region(rng.IntN(2)),
				}
			}
			system.Tick(&w, Control{})
			for _, ch := range system.channels {
				wantConverged(t, strategy, ch, w.Bodies)
			}
		}
	}
}

func wantConverged(t *testing.T, strategy Strategy, ch *channel, bodies []world.Body) {
	t.Helper()
	if ch.depot.Freed() != ch.depot.Head() {
		t.Fatalf("%v: the depot still holds actions", strategy)
	}
	for _, worker := range ch.workers {
		extra := worker.replica().Len()
		for i, b := range bodies {
			at := worker.replica().At(world.Slot(i))
			if at.Present != b.Alive || b.Alive && (at.Cell != ch.rule.CellOf(b.Pos) || at.Space.Region != b.Region) {
				t.Fatalf("%v: worker %d has %+v for %+v", strategy, worker.id, at, b)
			}
			if b.Alive {
				extra--
			}
		}
		if extra != 0 {
			t.Fatalf("%v: worker %d's cells hold %d entities too many", strategy, worker.id, extra)
		}
	}
}

// Under Threads each worker has a Grid of its own, and Choose still simulates the steps.
func TestSharingAGridGivesTheEventsOfSeparateReplicas(t *testing.T) {
	for _, strategy := range Strategies() {
		config := DefaultConfig()
		config.Strategy = strategy
		shared := NewSystem(config, 5500, 1)
		config.Schedule = Threads
		separate, rng := NewSystem(config, 5500, 1), rand.New(rand.NewPCG(1, 1))
		w := world.World{Bodies: make([]world.Body, 40), Entities: make([]world.Entity, 40)}
		for tick := range uint64(50) {
			for i := range w.Bodies {
				w.Entities[i].Worker = int32(i)
				w.Bodies[i] = world.Body{
					Pos: geom.Point{X: rng.Int32N(30000)}, ExtentCm: rng.Int32N(4) / 3 * 6000,
					Alive: rng.IntN(8) > 0, Player: i%3 > 0, Region: world.Region(rng.IntN(4) / 3),
				}
			}
			run := func(s *System) []Event {
				order := rand.New(rand.NewPCG(tick, 2))
				return s.Tick(&w, Control{Choose: func(runnable []Pending) int { // a high worker is often left far behind
					return runnable[min(order.IntN(len(runnable)), order.IntN(len(runnable)))].Worker
				}}).Events
			}
			if got, want := run(shared), run(separate); !slices.Equal(got, want) {
				t.Fatalf("%v, tick %d:\n got %v\nwant %v", strategy, tick, got, want)
			}
		}
	}
}
