package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// newRelevancyScene adds every relevancy rule and a bad link to a random scene. It also brings the
// entities closer together, gives them heights, and in some scenes snaps them to a grid so that
// their distances tie.
func newRelevancyScene(seed uint64) randomScene {
	rng := rand.New(rand.NewPCG(seed, 3))
	s := newRandomScene(seed, 1+rng.IntN(8), geom.Point{})
	rules := &s.config.Interest
	rules.Shape, rules.Shared = interest.Shape(rng.IntN(3)), interest.Sharing(rng.IntN(3))
	rules.VerticalCm, rules.Cap = []int32{0, 1000}[rng.IntN(2)], []int32{0, 0, 2, 5}[rng.IntN(4)]
	rules.LeaveCm += []int32{0, 2500}[rng.IntN(2)]
	rules.Fields[1].Optional = rng.IntN(2) == 0
	s.config.Collide, s.config.Net = rng.IntN(4) == 0, badLink
	s.config.Net.BudgetBytes = []int{0, 0, 5, 40}[rng.IntN(4)]

	gridCm, parentShare := []int32{1, 1000}[rng.IntN(2)], []int{2, 6}[rng.IntN(2)]
	for _, commands := range s.ticks {
		for i, command := range commands {
			c, ok := command.Change()
			if !ok || c.Verb == engine.VerbSpawn && c.At == (geom.Point{}) { // a wanderer keeps its own motion
				continue
			}
			if c.Verb == engine.VerbSetValue && rng.IntN(2) == 0 {
				c = engine.Change{Verb: engine.VerbSet, ID: c.ID, Traits: engine.Traits{Player: rng.IntN(2) == 0}}
			}
			c.At = geom.Point{X: c.At.X / 2 / gridCm * gridCm, Y: c.At.Y / 2 / gridCm * gridCm, Z: rng.Int32N(2500) / gridCm * gridCm}
			addRelevancy(rng, &c.Traits.Standing, parentShare)
			commands[i] = c.Command()
		}
	}
	return s
}

// addRelevancy gives an entity some of the rules. One in parentShare gets a parent, which may be
// dead or may close a cycle.
func addRelevancy(rng *rand.Rand, s *world.Standing, parentShare int) {
	id := func() string { return fmt.Sprint("e", rng.IntN(24)) }
	if rng.IntN(parentShare) == 0 {
		s.Parent = id()
	}
	if rng.IntN(6) == 0 {
		s.SeenWithinCm = 1000 * (1 + rng.Int32N(14))
	}
	if rng.IntN(6) == 0 {
		s.Always = world.Always(1 + rng.IntN(4))
	}
	if rng.IntN(4) == 0 {
		s.Eyes = world.NewIDList(id(), id())
	}
	if rng.IntN(5) == 0 {
		s.Cap = 1 + rng.Int32N(6)
	}
	s.XRay = rng.IntN(5) == 0
}

// wantOnlyTolerated runs a scene to its end, and fails on any finding that the strategy does not
// allow. Naive may be wrong about who sees whom, but not about the order of parents and children.
func wantOnlyTolerated(t rapid.TB, s randomScene, strategy ranges.Strategy) {
	r := s.start(strategy)
	for tick, commands := range s.ticks {
		if tick == len(s.ticks)/2 {
			r.Engine = r.Clone()
		}
		r.step(commands...)
	}
	ordered := strategy == ranges.A1 || strategy == ranges.A2
	for _, f := range append(r.findings(), r.Drain()...) {
		if ordered || f.Kind == oracle.Orphan || strategy != ranges.Naive && !f.Tolerated {
			t.Fatalf("%v, seed %d, tick %d: %v %v %s: %s", strategy, s.config.Seed, f.From, f.Layer, f.Kind, f.Who(), f.Cause)
		}
	}
}

func TestRelevancyRulesEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newRelevancyScene(rapid.Uint64().Draw(t, "seed"))
		wantOnlyTolerated(t, s, rapid.SampledFrom(ranges.Strategies()).Draw(t, "strategy"))
	})
}

// The crowd has more players than one sample holds, and the run is long enough for the second
// sample, which meets pairs in the band, caps that are full, and clients in the middle of their visits.
func TestSamplingGivesNoFalseFindingUnderTheRelevancyRules(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 85} { // with 85, B is wrong as a sample begins
		s, rng := newRelevancyScene(seed), rand.New(rand.NewPCG(seed, 4))
		s.config.Oracle.Full, s.config.Collide = 0, false
		var crowd []engine.Command
		for i := range oracle.SamplePlayers {
			traits := engine.Traits{Player: true}
			addRelevancy(rng, &traits.Standing, 6)
			crowd = append(crowd, engine.SpawnWanderer(fmt.Sprint("w", i), geom.Around(geom.Point{}, 15000), 30, traits))
		}
		// A lone player starts the first sample, so that most of its ticks cost nothing.
		wait := make([][]engine.Command, 90)
		wait[0] = []engine.Command{engine.Spawn("first", at(0, 0), player)}
		s.ticks[0] = append(s.ticks[0], crowd...)
		s.ticks = slices.Concat(wait, s.ticks)
		wantOnlyTolerated(t, s, []ranges.Strategy{ranges.A2, ranges.B}[seed%2])
	}
}

// A few entities keep changing parents, hiding and respawning, while the link comes and goes.
func TestNoLinkMakesAnOrphan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		s, rng := randomScene{config: engine.DefaultConfig()}, rand.New(rand.NewPCG(seed, 5))
		s.config.Seed, s.config.Collide, s.config.Net = seed, false, badLink
		s.config.Net.Loss, s.config.Net.BudgetBytes = []float64{0.2, 0.6}[rng.IntN(2)], []int{0, 5, 40}[rng.IntN(3)]
		id := func() string { return fmt.Sprint("e", rng.IntN(4)) }
		s.ticks = append(s.ticks, []engine.Command{engine.Spawn("hero", at(0, 0), player)})
		for range 150 {
			traits := childOf([]string{id(), id(), id(), "", "hero"}[rng.IntN(5)])
			traits.Hidden = rng.IntN(6) == 0
			place := at([]float64{10, 20, 100}[rng.IntN(3)], 0)
			choices := []engine.Command{
				engine.Spawn(id(), place, traits), engine.Set(id(), traits), engine.Set(id(), traits), engine.Place(id(), place), engine.Place(id(), place),
				engine.Order("hero", replication.Order{Verb: replication.Connect}),
				[]engine.Command{
					engine.Despawn(id()), engine.Spawn("hero", at(0, 0), player), engine.Order("hero", replication.Order{Verb: replication.Disconnect}),
				}[rng.IntN(3)],
			}
			rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
			s.ticks = append(s.ticks, choices[:rng.IntN(3)])
		}
		wantOnlyTolerated(t, s, ranges.A2)
	})
}

func TestChildFirstIsCaughtInRandomWorlds(t *testing.T) {
	for seed := range uint64(5) {
		s := newRelevancyScene(seed)
		s.config.Net.ChildFirst = true
		r := s.start(ranges.A2)
		transcript(r, s.ticks)
		found := r.findings()
		if len(found) == 0 || slices.ContainsFunc(found, func(f oracle.Finding) bool { return f.Kind != oracle.Orphan }) {
			t.Errorf("seed %d: findings = %+v, want only orphans", seed, found)
		}
	}
}
