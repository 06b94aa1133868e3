package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	_ "aoiviz/internal/testutil/rapidseed"
)

// randomScene is a random world: its settings, and every tick's commands.
type randomScene struct {
	config engine.Config
	ticks  [][]engine.Command
}

// newRandomScene puts a few ids close to the origin, where they often share cells, change the sign of
// a coordinate and respawn. Every position is moved by shift.
func newRandomScene(seed uint64, workers int, shift geom.Point) randomScene {
	rng := rand.New(rand.NewPCG(seed, 0))
	s := randomScene{config: engine.DefaultConfig()}
	s.config.Seed, s.config.Ranges.Workers = seed, workers
	s.config.Ranges.Schedule = ranges.Schedules()[rng.IntN(2)]
	s.config.Ranges.ScanEveryTicks = 1 + rng.IntN(6)
	s.config.Interest.CombatTicks = 5
	s.config.Interest.Fields = append(s.config.Interest.Fields, world.Field{Name: "buffs", Audience: world.Party})

	point := func() geom.Point { return shift.Offset(rng.Int64N(30000)-15000, rng.Int64N(30000)-15000) }
	traits := func() engine.Traits {
		t := engine.Traits{Player: rng.IntN(2) == 0}
		oneOrNone := func(names ...string) string { return append(names, "", "")[rng.IntN(len(names)+2)] }
		t.Team, t.Party, t.Owner, t.Hidden = oneOrNone("red", "blue"), oneOrNone("raid"), oneOrNone("e0", "e2"), rng.IntN(5) == 0
		t.Importance, t.UpdateEveryTicks = rng.Int32N(4), rng.Int32N(3)
		switch rng.IntN(12) {
		case 4:
			t.Instance = "2"
		case 5:
			t.EnterCm = 1 + rng.Int32N(12000)
		case 6:
			t.LeaveCm = 1 + rng.Int32N(12000)
		case 0:
			t.Shape = geom.Shape{Kind: geom.Sphere, RadiusCm: 1 + rng.Int32N(15000)}
		case 1:
			t.Shape = geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{1 + rng.Int32N(9000), 500, 500}, YawDeg: rng.Float64() * 360}
		case 2:
			t.Shape = geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}
		case 3:
			t.Region = "cave"
		}
		return t
	}
	const ids = 24
	for tick := range 30 {
		var commands []engine.Command
		for i := 0; tick == 0 && i < 6; i++ {
			o := world.Obstacle{ID: fmt.Sprint("o", i), Kind: world.ObstacleKind(i % 3), From: point(), To: point()}
			var mover motion.Mover
			if o.Kind == world.Block {
				o.Shape = geom.Shape{Kind: geom.ShapeKind(1 + rng.IntN(3)), RadiusCm: 1500, HeightCm: 3000, SizeCm: [3]int32{4000, 900, 300}, YawDeg: 20}
				mover = motion.Walk(float64(rng.IntN(3)*40), 0)
			}
			commands = append(commands, engine.Build(o, mover))
		}
		for n := range ids {
			id, choice := fmt.Sprint("e", rng.IntN(ids)), rng.IntN(40)
			if tick == 0 {
				id, choice = fmt.Sprint("e", n), n%2
			}
			switch choice {
			case 0:
				commands = append(commands, engine.Spawn(id, point(), traits()))
			case 1:
				commands = append(commands, engine.SpawnWanderer(id, geom.Around(shift, 15000), 200, traits()))
			case 2:
				commands = append(commands, engine.Despawn(id))
			case 3:
				commands = append(commands, engine.Set(id, traits()))
			case 4, 5:
				commands = append(commands, engine.Teleport(id, point()))
			case 6, 7, 8, 9:
				commands = append(commands, engine.Place(id, point()))
			case 10:
				commands = append(commands, engine.SetDoor(fmt.Sprint("o", 1+3*rng.IntN(2)), rng.IntN(2) == 0))
			case 11, 12, 13:
				commands = append(commands, engine.Attack(id, fmt.Sprint("e", rng.IntN(ids))))
			case 14, 15:
				commands = append(commands, engine.SetValue(id, s.config.Interest.Fields[1+rng.IntN(5)].Name, fmt.Sprint(tick)))
			case 16, 17:
				commands = append(commands, engine.Order(id, replication.Order{Verb: replication.Reward, Text: fmt.Sprint("gold ", tick, n)}))
			case 18, 19, 20:
				commands = append(commands, engine.Order(id, replication.Order{Verb: []replication.Verb{replication.Disconnect, replication.Connect}[min(choice-18, 1)]}))
			}
		}
		s.ticks = append(s.ticks, commands)
	}
	return s
}

func drawScene(t *rapid.T) randomScene {
	return newRandomScene(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 8).Draw(t, "workers"), geom.Point{})
}

func (s randomScene) start(strategy ranges.Strategy) *run {
	s.config.Ranges.Strategy = strategy
	return start(s.config)
}

// transcript runs ticks and returns all their events.
func transcript(r *run, ticks [][]engine.Command) []string {
	var lines []string
	for _, commands := range ticks {
		lines = append(lines, r.step(commands...)...)
		lines = append(lines, fmt.Sprint(r.Frame().Net.Changes))
		for _, e := range r.Frame().Range.Events {
			lines = append(lines, fmt.Sprint(r.next, e.Channel, e.Worker, describe(r.Frame(), e.Event)))
		}
	}
	return lines
}

func TestOrderedStrategiesEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		for _, strategy := range []ranges.Strategy{ranges.A1, ranges.A2} {
			r := s.start(strategy)
			if len(transcript(r, s.ticks)) == len(s.ticks) || r.Frame().Oracle.Sampled {
				t.Fatal("the scene checks nothing")
			}
			if found := append(r.findings(), r.Drain()...); len(found) > 0 {
				t.Fatalf("%v: %+v", strategy, found[0])
			}
		}
	})
}

func TestBHasOnlyToleratedFindings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		r := s.start(rapid.SampledFrom([]ranges.Strategy{ranges.B, ranges.Mixed}).Draw(t, "strategy"))
		transcript(r, s.ticks)
		for _, f := range append(r.findings(), r.Drain()...) {
			if !f.Tolerated || f.Channel == ranges.Combat || f.Kind <= oracle.DuplicateLeave {
				t.Fatalf("%+v", f)
			}
		}
	})
}

func TestNaiveIsWrongUnlessItHasOneWorker(t *testing.T) {
	for workers := 1; workers <= 8; workers++ {
		kinds := map[oracle.Kind]bool{}
		for seed := range uint64(10) {
			s := newRandomScene(seed, workers, geom.Point{})
			r := s.start(ranges.Naive)
			transcript(r, s.ticks)
			for _, f := range r.findings() {
				if f.Kind < oracle.WrongHit {
					kinds[f.Kind] = true
				}
				if f.Tolerated {
					t.Fatalf("tolerated under naive: %+v", f)
				}
			}
		}
		if want := 4 * min(workers-1, 1); len(kinds) != want {
			t.Errorf("%d workers: kinds = %v, want %d of them", workers, kinds, want)
		}
	}
}

func TestShiftingASceneChangesNoEvent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, strategy := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom(ranges.Strategies()).Draw(t, "strategy")
		original, shifted := newRandomScene(seed, 4, geom.Point{}), newRandomScene(seed, 4, at(-1000, -1000))
		if !slices.Equal(transcript(original.start(strategy), original.ticks), transcript(shifted.start(strategy), shifted.ticks)) {
			t.Fatal("events differ")
		}
	})
}

func TestACloneContinuesIdentically(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		s.config.Oracle.Full = rapid.SampledFrom([]int{0, 2000}).Draw(t, "full")
		s.config.Net = badLink
		split := rapid.IntRange(0, len(s.ticks)-1).Draw(t, "split")
		original := s.start(rapid.SampledFrom(ranges.Strategies()).Draw(t, "strategy"))
		transcript(original, s.ticks[:split])
		clone := &run{Engine: original.Clone(), next: original.next, ended: slices.Clone(original.ended)}
		if !slices.Equal(transcript(original, s.ticks[split:]), transcript(clone, s.ticks[split:])) {
			t.Fatal("events differ")
		}
		if !slices.Equal(original.findings(), clone.findings()) {
			t.Fatal("findings differ")
		}
	})
}

func TestRealThreadsAreCorrectAndCanBeReplayed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		s.config.Ranges.Schedule = ranges.Threads
		strategy := rapid.SampledFrom(ranges.Strategies()).Draw(t, "strategy")
		live, replay := s.start(strategy), s.start(strategy)
		for tick, commands := range s.ticks {
			live.step(commands...)
			want := live.Frame()
			got := replay.StepWith(world.Tick(tick), commands, ranges.Control{Replay: want.Range.Clone()})
			if !slices.Equal(got.AOI, want.AOI) || !slices.Equal(got.Oracle.Open, want.Oracle.Open) {
				t.Fatalf("the replay of tick %d differs", tick)
			}
		}
		for _, f := range live.findings() {
			if strategy != ranges.Naive && !f.Tolerated {
				t.Fatalf("%v: %+v", strategy, f)
			}
		}
	})
}

// badLink has latency, jitter, loss, duplicates and a small budget.
var badLink = replication.Config{Enabled: true, LatencyTicks: 1, JitterTicks: 4, Loss: 0.2, Duplicate: 0.1, BudgetBytes: 40}

func TestClientsConvergeOnABadLink(t *testing.T) {
	fates := map[replication.Fate]bool{}
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		s.config.Net = badLink
		s.config.Net.BudgetBytes = rapid.SampledFrom([]int{5, 40, 0}).Draw(t, "budget")
		for field := range world.FieldSet(rapid.SampledFrom([]int{0, 0b10, 0b111110, 0b111111}).Draw(t, "optional")).Each {
			s.config.Interest.Fields[field].Optional = true
		}
		r := s.start(ranges.A2)
		for _, commands := range s.ticks {
			r.step(commands...)
			for _, receipt := range r.Frame().Net.Receipts {
				fates[receipt.Fate] = true
			}
		}
		if found := append(r.findings(), r.Drain()...); len(found) > 0 {
			t.Fatalf("%+v", found[0])
		}
	})
	if len(fates) != int(replication.Applied)+1 {
		t.Errorf("only %v ever happened", fates)
	}
}

func TestEveryFaultIsCaughtInRandomWorlds(t *testing.T) {
	for fault, want := range map[engine.Fault][]oracle.Kind{
		engine.CentreOnly: {oracle.Missed}, engine.SkipExact: {oracle.Leak}, engine.CrossingOnly: {oracle.Ghost, oracle.Missed},
		engine.LazyRevoke: {oracle.LateRevoke}, engine.CoalesceEvents: {oracle.LostEvent},
		engine.NoGenerations: {oracle.Resurrection, oracle.GenerationInversion, oracle.Diverged},
	} {
		for seed := range uint64(20) {
			s := newRandomScene(seed, 4, geom.Point{})
			s.config.Net, s.config.Faults[fault] = badLink, true
			r := s.start(ranges.A2)
			transcript(r, s.ticks)
			for _, f := range append(r.findings(), r.Drain()...) {
				want = slices.DeleteFunc(want, func(k oracle.Kind) bool { return k == f.Kind && !f.Tolerated })
			}
		}
		if len(want) > 0 {
			t.Errorf("%v never gave %v", fault, want)
		}
	}
}
