package explore

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(1600) // the searches clone many engines in a tiny heap, which is otherwise collected all the time
	m.Run()
}

// k is the range of the scenes here, in cells of 30 m.
const k = 2

// move is where an entity starts, in cells, and how far it goes on tick 1.
type move struct{ x, y, dx, dy int32 }

// scene has each move's entity on a worker of its own, and runs to the first scan.
func scene(strategy ranges.Strategy, moves ...move) Run {
	c := Case{Config: engine.DefaultConfig(), Ticks: make([][]engine.Change, 3)}
	r := &c.Config.Ranges
	r.CellCm, r.Strategy, r.Workers, r.ScanEveryTicks = 3000, strategy, len(moves), 2
	for i, m := range moves {
		id := string(rune('a' + i))
		c.Ticks[0] = append(c.Ticks[0], engine.Change{Verb: engine.VerbSpawn, ID: id, At: geom.Point{X: m.x * r.CellCm, Y: m.y * r.CellCm}, Traits: engine.Traits{Player: true}})
		c.Ticks[1] = append(c.Ticks[1], engine.Change{Verb: engine.VerbPlace, ID: id, At: geom.Point{X: (m.x + m.dx) * r.CellCm, Y: (m.y + m.dy) * r.CellCm}})
	}
	return c.run()
}

// checkGuarantees tries every schedule of a scene against what its strategy guarantees.
func checkGuarantees(t *testing.T, strategy ranges.Strategy, moves ...move) []oracle.Kind {
	run := scene(strategy, moves...)
	run.Check = func(e *engine.Engine) {
		f := e.Frame()
		for _, found := range slices.Concat(f.Oracle.Open, f.Oracle.Ended) {
			byB := strategy.Channels()[found.Channel] == ranges.B
			if strategy != ranges.Naive && (!byB || !found.Kind.Lasting() || f.Tick == 2 && !found.Healed) {
				t.Fatalf("%v: %+v", moves, found)
			}
		}
	}
	result := Search(t.Context(), run, Options{})
	if !result.Exhaustive || result.Schedules < 2 {
		t.Fatalf("%v: %+v", moves, result)
	}
	return result.Kinds
}

func eachStrategy(t *testing.T, test func(*testing.T, ranges.Strategy)) {
	for _, strategy := range ranges.Strategies() {
		t.Run(strategy.String(), func(t *testing.T) {
			t.Parallel()
			test(t, strategy)
		})
	}
}

// raceOf names a row of the table of races: the gap before, the gap after, and
// the finding.
type raceOf struct {
	before, after int32
	kind          oracle.Kind
}

var sixRaces = []raceOf{
	{k + 1, k - 1, oracle.DuplicateEnter}, {k + 1, k + 1, oracle.Ghost}, {k, k + 2, oracle.DuplicateLeave},
	{k - 1, k + 1, oracle.Ghost}, {k + 2, k, oracle.Missed}, {k, k, oracle.Missed},
}

func wantRaces(t *testing.T, strategy ranges.Strategy, seen map[raceOf]bool) {
	for _, race := range sixRaces {
		if seen[race] != (strategy == ranges.Naive) {
			t.Errorf("%+v seen: %v", race, seen[race])
		}
	}
}

func TestEveryPairOfMovesAroundTheEdge(t *testing.T) {
	var steps []move
	for n := range int32(9) {
		if n != 4 {
			steps = append(steps, move{dx: n%3 - 1, dy: n/3 - 1})
		}
	}
	gap := func(x, y int32) int32 { return max(x, -x, y, -y) }
	eachStrategy(t, func(t *testing.T, strategy ranges.Strategy) {
		const side = 2*(k+2) + 1
		seen := map[raceOf]bool{}
		for n := range int32(side * side) {
			for _, a := range steps {
				for _, b := range steps {
					b.x, b.y = n%side-side/2, n/side-side/2
					for _, kind := range checkGuarantees(t, strategy, a, b) {
						seen[raceOf{gap(b.x, b.y), gap(b.x+b.dx-a.dx, b.y+b.dy-a.dy), kind}] = true
					}
				}
			}
		}
		wantRaces(t, strategy, seen)
	})
}

func TestThreeEntitiesOnALine(t *testing.T) {
	eachStrategy(t, func(t *testing.T, strategy ranges.Strategy) {
		kinds := map[oracle.Kind]bool{}
		for n := range int32((k + 3) * (k + 3) * 8) {
			way := func(bit int32) int32 { return n>>bit&1*2 - 1 }
			left, right := n/8%(k+3), n/8/(k+3)
			for _, kind := range checkGuarantees(t, strategy, move{x: -left, dx: way(0)}, move{dx: way(1)}, move{x: right, dx: way(2)}) {
				kinds[kind] = true
			}
		}
		if want := map[bool]int{true: 4}[strategy == ranges.Naive]; len(kinds) != want {
			t.Errorf("kinds = %v, want %d", kinds, want)
		}
	})
}

func TestPruningLosesNoOutcome(t *testing.T) {
	outcomes := func(run Run, prune bool) (map[string]bool, int) {
		seen := map[string]bool{}
		run.Check = func(e *engine.Engine) { seen[fmt.Sprint(e.Frame().Range.Events, e.Frame().Range.Suppressed)] = true }
		s := newSearch(run, Options{})
		s.prune, s.budget = prune, 1<<50
		return seen, s.run(t.Context()).Schedules
	}
	moves := []move{{dx: 1}, {x: k + 1, dx: -1}, {x: k + 1, dx: 1}}
	for _, strategy := range ranges.Strategies() {
		all, many := outcomes(scene(strategy, moves...), false)
		pruned, few := outcomes(scene(strategy, moves...), true)
		if !maps.Equal(all, pruned) || few >= many {
			t.Errorf("%v: %d outcomes of %d schedules, but pruned, %d of %d", strategy, len(all), many, len(pruned), few)
		}
		// Three workers of three steps each: 9! / (3! × 3! × 3!).
		if strategy == ranges.Naive && many != 1680 {
			t.Errorf("%d schedules without pruning, want 1680", many)
		}
	}
}

func crowd(strategy ranges.Strategy, entities int) Run {
	var spawns []engine.Command
	for i := range entities {
		spawns = append(spawns, engine.SpawnWanderer(fmt.Sprint("e", i), geom.Around(geom.Point{}, 12000), 30, engine.Traits{Player: i%3 == 0}))
	}
	config := engine.DefaultConfig()
	config.Ranges.Strategy = strategy
	return Run{Config: config, Steps: 40, Step: func(step int) (world.Tick, []engine.Command) {
		return world.Tick(step), map[int][]engine.Command{0: spawns}[step]
	}}
}

func TestACrowdsFailureShrinksToAPairThatRepeats(t *testing.T) {
	leaveOnly := crowd(ranges.B, 300)
	leaveOnly.Config.Ranges.Scan = ranges.ScanLeaveOnly
	for _, run := range []Run{crowd(ranges.Naive, 300), leaveOnly} {
		result := Search(t.Context(), run, Options{Samples: 3})
		if result.Exhaustive || result.Schedules != 3 || result.Failure == nil {
			t.Fatalf("%+v", result)
		}
		c, err := Shrink(t.Context(), run, result.Failure)
		if err != nil {
			t.Fatal(err)
		}
		if len(c.IDs()) != 2 || len(c.Ticks) != 2 || len(c.Ticks[1]) != 2 || switches(c.Config.Ranges.Order) != 2 {
			t.Errorf("not the smallest: %+v", c)
		}

		e, again := engine.New(c.Config), c.run()
		e.Step(again.Step(0))
		report := e.Step(again.Step(1)).Oracle
		if !slices.Contains(slices.Concat(report.Open, report.Ended), c.Finding) || c.Finding.Kind != result.Failure.Finding.Kind {
			t.Errorf("under its own order the case gives %+v, want %+v", report, c.Finding)
		}
	}
}

func TestShrinkingKeepsWhatTheFailureNeeds(t *testing.T) {
	// A miss in range hides nothing until the pair has also come near.
	run := crowd(ranges.Naive, 20)
	others := run.Step
	run.Step = func(step int) (world.Tick, []engine.Command) {
		tick, commands := others(step)
		if step == 5 {
			commands = []engine.Command{
				engine.Spawn("hero", geom.Point{X: 2400}, engine.Traits{Player: true}), engine.Move("hero", motion.Walk(40, 0)),
				engine.Spawn("boar", geom.Point{X: 13000}, engine.Traits{}), engine.Move("boar", motion.Walk(-40, 0)),
				engine.Place("hero", geom.Point{X: 2400}), engine.Place("boar", geom.Point{X: 12600}),
			}
		}
		return tick, commands
	}
	s := newSearch(run, Options{Samples: 3})
	s.wanted = func(f *oracle.Finding) bool { return f.Layer == world.LayerAOI }
	failure := s.run(t.Context()).Failure
	if failure == nil {
		t.Fatal("no range miss lasted long enough to hide anything")
	}
	c, err := Shrink(t.Context(), run, failure)
	if err != nil || len(c.IDs()) != 2 || len(c.Ticks) > 3 || len(slices.Concat(c.Ticks[1:]...)) > 3 || c.Finding.Layer != world.LayerAOI {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestACancelledSearchSaysItIsNotExhaustive(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	run := scene(ranges.A2, move{dx: 1}, move{x: 3, dx: 1})
	if result := Search(ctx, run, Options{Progress: func(int, float64) { cancel() }}); result.Exhaustive {
		t.Errorf("%+v", result)
	}
}

// A hero follows a bat, a cell out of range. Can naive get that wrong?
func Example() {
	ticks := [][]engine.Command{
		{engine.Spawn("hero", geom.Point{}, engine.Traits{Player: true}), engine.Spawn("bat", geom.Point{X: 10000}, engine.Traits{})},
		{engine.Place("hero", geom.Point{X: 2500}), engine.Place("bat", geom.Point{X: 12500})},
	}
	run := Run{Config: engine.DefaultConfig(), Steps: len(ticks), Step: func(step int) (world.Tick, []engine.Command) {
		return world.Tick(step), ticks[step]
	}}
	run.Config.Ranges.Strategy = ranges.Naive

	result := Search(context.Background(), run, Options{})
	fmt.Printf("%t %s %s\n", result.Exhaustive, result.Kinds[0], result.Failure.Finding.Cause)
	// Output: true ghost worker 0 had synced to #2; bat's move was #3
}
