package engine_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/mesh"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

func TestMisusePanicsWithAClearMessage(t *testing.T) {
	with := func(change func(*engine.Config)) func() {
		return func() {
			config := engine.DefaultConfig()
			change(&config)
			engine.New(config)
		}
	}
	crowd := func(n int) *world.World {
		w := &world.World{}
		w.Spawn(world.Slot(n-1), world.Body{Player: true}, world.Entity{})
		return w
	}
	newSystem := func() *ranges.System { return ranges.NewSystem(ranges.DefaultConfig(), 5500, 1) }
	noCandidates := func(world.Slot) []world.Slot { return nil }

	for want, misuse := range map[string]func(){
		"engine: Config.Rate is 0":           func() { engine.New(engine.Config{}) },
		"engine: Config.Rate is NaN":         with(func(c *engine.Config) { c.Rate = math.NaN() }),
		"ranges: Config.CellCm is 0":         with(func(c *engine.Config) { c.Ranges.CellCm = 0 }),
		"ranges: Config.RangeCells is -2":    with(func(c *engine.Config) { c.Ranges.RangeCells = -2 }),
		"ranges: Config.Strategy is 9":       with(func(c *engine.Config) { c.Ranges.Strategy = 9 }),
		"ranges: Config.Workers is 0":        with(func(c *engine.Config) { c.Ranges.Workers = 0 }),
		"ranges: Config.ScanEveryTicks is 0": with(func(c *engine.Config) { c.Ranges.Strategy, c.Ranges.ScanEveryTicks = ranges.Mixed, 0 }),
		"interest: Config.LeaveCm is 10":     with(func(c *engine.Config) { c.Interest.LeaveCm = 10 }),
		"Config.Fields is 33":                with(func(c *engine.Config) { c.Interest.Fields = make(world.Schema, 33) }),
		"solver: Config.SlopeDeg is 91":      with(func(c *engine.Config) { c.Solver.SlopeDeg = 91 }),
		"replication: Config.Loss is 2":      with(func(c *engine.Config) { c.Net.Loss = 2 }),
		"oracle: Config.Full is -1":          with(func(c *engine.Config) { c.Oracle.Full = -1 }),
		"oracle: Config.Threads is -1":       with(func(c *engine.Config) { c.Oracle.Threads = -1 }),
		"mesh: a corner of a Face":           with(func(c *engine.Config) { c.Mesh = &mesh.Mesh{Faces: make([]mesh.Face, 1)} }),

		"solver: the rate is 0":   func() { solver.New(solver.DefaultConfig(), 0) },
		"ranges: capacity is 0":   func() { ranges.NewServer(ranges.DefaultConfig(), 5500, 0, func(ranges.Notice[int]) {}) },
		"needs a handler":         func() { ranges.NewServer[int](ranges.DefaultConfig(), 5500, 1, nil) },
		"1 Bodies and 0 Entities": func() { newSystem().Tick(&world.World{Bodies: make([]world.Body, 1)}, ranges.Control{}) },
		"Explain needs a tick":    func() { engine.New(engine.DefaultConfig()).Explain(world.Pair{}) },
		"shrunk from 2 slots to 1": func() {
			system := newSystem()
			system.Tick(crowd(2), ranges.Control{})
			system.Tick(crowd(1), ranges.Control{})
		},
		"Choose chose worker 7": func() {
			system := newSystem()
			system.Tick(crowd(1), ranges.Control{})
			system.Tick(crowd(2), ranges.Control{Choose: func([]ranges.Pending) int { return 7 }})
		},
		"cannot switch between Update and Follow": func() {
			tracker := interest.NewTracker(interest.DefaultConfig())
			tracker.Update(crowd(1), noCandidates)
			tracker.Clone().Follow(crowd(1), newSystem())
		},
		"Tick after Drain": func() {
			net := replication.NewSystem(replication.Config{}, nil, 1)
			net.Drain(crowd(1))
			net.Tick(crowd(1), nil, nil)
		},
		"Step after Finish": func() {
			e := engine.New(engine.DefaultConfig())
			e.Finish()
			e.Step(0, nil)
		},
		"Step after StepPositions": func() {
			e := engine.New(engine.DefaultConfig())
			e.StepPositions(0, nil)
			e.Clone().Step(1, nil)
		},
	} {
		if got := panicOf(misuse); !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q in it", got, want)
		}
	}
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestTheZeroCommandDoesNothing(t *testing.T) {
	if f := engine.New(engine.DefaultConfig()).Step(0, make([]engine.Command, 1)); f.Alive != 0 {
		t.Errorf("%d entities are alive", f.Alive)
	}
}
