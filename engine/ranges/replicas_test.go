package ranges

import (
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

func TestReplicasHoldTheTruthAfterEveryTick(t *testing.T) {
	for _, strategy := range Strategies() {
		config := DefaultConfig()
		config.Strategy = strategy
		system, rng := NewSystem(config, 5500, 1), rand.New(rand.NewPCG(1, 1))
		w := world.World{Bodies: make([]world.Body, 20), Entities: make([]world.Entity, 20)}
		for tick := range 50 {
			alive := 0
			for i := range w.Bodies {
				w.Entities[i].Worker = int32(i)
				w.Bodies[i] = world.Body{
					Pos:   geom.Point{X: rng.Int32N(20000) - 10000},
					Alive: rng.IntN(5) > 0, Player: i%2 == 0, Region: world.Region(rng.IntN(2)),
				}
				if w.Bodies[i].Alive {
					alive++
				}
			}
			system.Tick(&w)
			for _, ch := range system.channels {
				if ch.depot.Freed() != ch.depot.Head() {
					t.Fatalf("%v, tick %d: the depot still holds actions", strategy, tick)
				}
				for _, worker := range ch.workers {
					if got := worker.replica.Len(); got != alive {
						t.Fatalf("%v, tick %d: worker %d holds %d entities, want %d", strategy, tick, worker.id, got, alive)
					}
					for i, b := range w.Bodies {
						if at := worker.replica.At(world.Slot(i)); b.Alive && (at.Cell != ch.rule.CellOf(b.Pos) || at.Region != b.Region) {
							t.Fatalf("%v, tick %d: worker %d has %+v for %+v", strategy, tick, worker.id, at, b)
						}
					}
				}
			}
		}
	}
}
