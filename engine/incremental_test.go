package engine_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// drawCrowdScene adds a walking crowd to a random scene, and spreads the scene's commands over more ticks.
// Most ticks then have few dirty entities, so the interest stage can use its neighbor lists.
func drawCrowdScene(t *rapid.T) randomScene {
	s, rng := drawScene(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "crowd"), 1))
	s.config.Net.Enabled, s.config.Collide, s.config.Oracle.Enabled = false, false, false
	s.config.Interest.EnterCm = rapid.SampledFrom([]int32{5000, 2000, 7500}).Draw(t, "enter")
	s.config.Interest.LeaveCm = s.config.Interest.EnterCm + rapid.SampledFrom([]int32{500, 0, 2500}).Draw(t, "band")
	s.config.Interest.Threads = rapid.IntRange(1, 3).Draw(t, "threads")
	s.ticks[0] = s.ticks[0][rapid.SampledFrom([]int{6, 6, 5, 4, 0}).Draw(t, "obstacles dropped"):]
	for i := range 150 {
		speed := []float64{0, 1, 5, 5, 5, 8}[rng.IntN(6)]
		if i < 2 {
			speed = 5 + 50*rng.Float64()
		}
		s.ticks[0] = append(s.ticks[0], engine.SpawnWanderer(fmt.Sprint("w", i), geom.Around(geom.Point{}, 12000), speed, engine.Traits{Player: i%5 > 0}))
	}
	ticks := [][]engine.Command{s.ticks[0]}
	for _, commands := range s.ticks[1:16] {
		ticks = append(ticks, commands[:len(commands)/2], commands[len(commands)/2:], nil)
	}
	s.ticks = ticks
	return s
}

func TestFollowEqualsEvaluatingEveryPair(t *testing.T) {
	incrementalTicks := 0 // ticks on which few pairs were checked
	rapid.Check(t, func(t *rapid.T) {
		s := drawCrowdScene(t)
		r, reference := s.start(rapid.SampledFrom([]ranges.Strategy{ranges.A2, ranges.Naive, ranges.B}).Draw(t, "strategy")), interest.NewTracker(s.config.Interest)
		for tick, commands := range s.ticks {
			if tick == 20 {
				r.Engine = r.Clone()
			}
			f := r.Step(world.Tick(tick), commands)
			if want := reference.Update(f.World, r.Candidates); !slices.Equal(f.AOI, want) {
				t.Fatalf("tick %d:\n got %v\nwant %v", tick, f.AOI, want)
			}
			for player := range world.Slot(len(f.World.Bodies)) {
				if !slices.Equal(r.Visible(player), reference.Visible(player)) || !slices.Equal(r.Fields(player), reference.Fields(player)) {
					t.Fatalf("tick %d: %s sees %v with %v, want %v", tick, f.ID(player), r.Visible(player), r.Fields(player), reference.Fields(player))
				}
			}
			if f.Work.Checked < f.Work.Candidates/2 {
				incrementalTicks++
			}
		}
	})
	if incrementalTicks < 500 {
		t.Errorf("the shortcuts were tried on only %d ticks", incrementalTicks)
	}
}

// Follow notices a changed property only through Body.Revised, so every command that changes a
// field of an Entity must set it. Values is the exception, because it never decides visibility.
func TestEveryChangedEntityIsMarkedRevised(t *testing.T) {
	changes := 0
	for seed := range uint64(10) {
		s := newRandomScene(seed, 1, geom.Point{})
		e := engine.New(s.config)
		var before world.World
		for tick, commands := range s.ticks {
			w := e.StepPositions(world.Tick(tick), commands).World
			for slot, old := range before.Entities {
				old.Values = w.Entities[slot].Values
				if reflect.DeepEqual(old, w.Entities[slot]) {
					continue
				}
				changes++
				if !w.Bodies[slot].Revised {
					t.Fatalf("seed %d, tick %d: Revised is not set, but %+v became %+v", seed, tick, old, w.Entities[slot])
				}
			}
			before = w.Clone()
		}
	}
	if changes == 0 {
		t.Error("no entity changed")
	}
}
