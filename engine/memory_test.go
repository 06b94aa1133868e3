package engine_test

import (
	"fmt"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

func wanderers(config engine.Config, count int, reachCm int32) (step func() *engine.Frame, e *engine.Engine) {
	var commands []engine.Command
	for i := range count {
		traits := engine.Traits{Player: true, Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}}
		commands = append(commands, engine.SpawnWanderer(fmt.Sprint(i), geom.Around(geom.Point{}, reachCm), 5, traits))
	}
	e, tick := engine.New(config), world.Tick(0)
	e.Step(tick, commands)
	return func() *engine.Frame { tick++; return e.Step(tick, nil) }, e
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, strategy := range ranges.Strategies() {
		config := engine.DefaultConfig()
		config.Ranges.Strategy, config.Net.Enabled, config.Oracle.Enabled = strategy, false, false
		step, _ := wanderers(config, 400, 20000)
		for range 300 {
			step()
		}
		if mean := testing.AllocsPerRun(200, func() { step() }); mean > 0 {
			t.Errorf("%v: %v allocations per tick", strategy, mean)
		}
	}
}

func TestTheMemoryLimitCountsOnlyPairsWithinAnInstance(t *testing.T) {
	for instances, fits := range map[int]bool{1: false, 200: true} {
		config := engine.DefaultConfig()
		config.MemoryBytes = 10e6
		var commands []engine.Command
		for i := range 1000 {
			standing := world.Standing{Instance: fmt.Sprint(i % instances), Always: world.AlwaysAll}
			commands = append(commands, engine.Spawn(fmt.Sprint(i), geom.Point{}, engine.Traits{Player: true, Standing: standing}))
		}
		if f := engine.New(config).Step(0, commands); (f.Err == nil) != fits || fits && len(f.Range.Events) != 4000 {
			t.Errorf("%d instances: %d range events, and the error is %v", instances, len(f.Range.Events), f.Err)
		}
	}
}

func TestAClientForgetsWhatLeftLongAgo(t *testing.T) {
	config := engine.DefaultConfig()
	config.Rate, config.Net.LatencyTicks, config.Net.JitterTicks, config.Net.Loss = 1, 2, 3, 0.1
	step, e := wanderers(config, 80, 25000)
	seen := map[world.Slot]bool{}
	for range 800 {
		if f := step(); len(f.Oracle.Open)+len(f.Oracle.Ended) > 0 {
			t.Fatal(f.Oracle)
		}
		for _, s := range e.Visible(0) {
			seen[s] = true
		}
	}
	if held := len(e.Client(0).Beliefs); held > len(seen)*2/3 || len(e.Drain()) > 0 {
		t.Errorf("the client has seen %d entities and still holds %d; at the end: %v", len(seen), held, e.Drain())
	}
}
