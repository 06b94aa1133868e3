package engine_test

import (
	"slices"
	"strconv"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

func TestALargeCrowdMovesAlikeOnAnyNumberOfThreads(t *testing.T) {
	const count = 5000 // several tasks for the threads
	commands := make([]engine.Command, count)
	for i := range commands {
		var traits engine.Traits
		if i%2 == 0 {
			traits.Shape = geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}
		}
		commands[i] = engine.SpawnWanderer(strconv.Itoa(i), geom.Around(geom.Point{}, 10_000), 5, traits)
	}
	run := func(threads int) (first, last []world.Body) {
		config := engine.DefaultConfig()
		config.Threads = threads
		e := engine.New(config)
		first = slices.Clone(e.StepPositions(0, commands).World.Bodies)
		for tick := range world.Tick(10) {
			last = e.StepPositions(tick+1, nil).World.Bodies
		}
		return first, last
	}
	first, want := run(1)
	for s := range count {
		if want[s].Pos == first[s].Pos {
			t.Fatalf("entity %d has not moved", s)
		}
	}
	if _, got := run(3); !slices.Equal(got, want) {
		t.Error("three threads differ from one")
	}
}
