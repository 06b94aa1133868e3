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
	"aoiviz/engine/motion"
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

// drawRulesScene gives the relevancy rules to some members of a crowd scene, and keeps changing them.
func drawRulesScene(t *rapid.T) randomScene {
	s, rng := drawCrowdScene(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rules"), 2))
	c := &s.config.Interest
	switch rng.IntN(12) {
	case 0:
		c.Shape = interest.Square
	case 1:
		c.Shape = interest.Sphere
	case 2:
		c.VerticalCm = 1000
	case 3:
		c.Cap = 8
	case 4, 5:
		c.Shared = interest.Sharing(1 + rng.IntN(2))
	}
	id := func() string { return fmt.Sprint([]string{"w", "e"}[rng.IntN(2)], rng.IntN(14)) }
	for tick := range s.ticks {
		commands := slices.Clone(s.ticks[tick])
		for range []int{30, 0, 1, 0, 2}[min(tick, 1+tick%4)] {
			commands = append(commands, engine.Set(id(), randomRules(rng, id)))
		}
		switch tick % 8 {
		case 3:
			commands = append(commands, engine.Move(id(), motion.Walk(1, 0).Flying(40*rng.Float64()-20)), engine.Attack(id(), id()))
		case 7:
			commands = append(commands, engine.Build(world.Obstacle{From: at(rng.Float64()*100, -100), To: at(0, 100)}, motion.Mover{}))[:len(commands)+rng.IntN(5)/4]
		}
		s.ticks[tick] = commands
	}
	return s
}

func randomRules(rng *rand.Rand, id func() string) engine.Traits {
	t := engine.Traits{Player: rng.IntN(3) > 0}
	t.Team, t.Party, t.Owner = []string{"", "red", "blue"}[rng.IntN(3)], []string{"", "", "raid"}[rng.IntN(3)], id()
	for range 2 {
		switch rng.IntN(12) {
		case 0, 1:
			t.SeenWithinCm = 1 + rng.Int32N(15000)
		case 2, 3:
			t.Always = world.Always(1 + rng.IntN(4))
		case 4, 5:
			t.Parent = id()
		case 6:
			t.Cap = 1 + rng.Int32N(10)
		case 7:
			t.Eyes = world.NewIDList(id(), id())
		case 8:
			t.XRay = true
		case 9:
			t.EnterCm, t.LeaveCm = 1+rng.Int32N(6000), 6000+rng.Int32N(3000)
		case 10:
			t.Shape = geom.Shape{Kind: geom.ShapeKind(2 + rng.IntN(2)), RadiusCm: 1 + rng.Int32N(400), SizeCm: [3]int32{2000, 100, 100}, YawDeg: 30}
		case 11:
			t.Hidden = true
		}
	}
	return t
}

func TestFollowEqualsEvaluatingEveryPair(t *testing.T) {
	t.Run("without the relevancy rules", func(t *testing.T) { checkFollow(t, drawCrowdScene) })
	t.Run("with the relevancy rules", func(t *testing.T) { checkFollow(t, drawRulesScene) })
}

// checkExplain checks that a player's verdicts agree with what it sees.
func checkExplain(t *rapid.T, r *run, player world.Slot) {
	f := r.Frame()
	for subject := range world.Slot(len(f.World.Bodies)) {
		if v := r.Explain(world.Pair{Observer: player, Subject: subject}); v.Visible != (v.Passed == interest.Stages) {
			t.Fatalf("tick %d: %s and %s: %+v", f.Tick, f.ID(player), f.ID(subject), v)
		}
	}
}

func checkFollow(t *testing.T, draw func(*rapid.T) randomScene) {
	incrementalTicks := 0 // ticks on which few pairs were checked
	rapid.Check(t, func(t *rapid.T) {
		s := draw(t)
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
			if tick%8 == 7 {
				checkExplain(t, r, world.Slot(tick))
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
