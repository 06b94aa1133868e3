package oracle_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// A server tells a player of a wolf that is too far away to see.
func ExampleOracle_Check() {
	var w world.World
	w.Spawn(0, world.Body{Player: true}, world.Entity{ID: "hero"})
	w.Spawn(1, world.Body{Pos: geom.Point{X: 6000}}, world.Entity{ID: "wolf"})
	rules := interest.DefaultConfig()
	near := ranges.NewSystem(ranges.DefaultConfig(), rules.LeaveCm, 1)

	judge := oracle.New(oracle.DefaultConfig(), ranges.DefaultConfig(), rules)
	report := judge.Check(oracle.Evidence{
		World:   &w,
		Range:   near.Tick(&w, ranges.Control{}),
		AOI:     []world.Event{{Pair: world.Pair{Observer: 0, Subject: 1}, Transition: world.Enter}},
		Entered: near.Entered,
		Visible: near.Candidates,
	})
	for _, f := range report.Open {
		fmt.Printf("%v %v, %s: %s\n", f.Layer, f.Kind, f.Who(), f.Cause)
	}
	// Output: aoi ghost, hero → wolf: 60.00 m apart, with enter at 50 m and leave at 55 m
}

// The chain never told the player of a wolf 10 m away.
func Example() {
	o := oracle.New(oracle.DefaultConfig(), ranges.DefaultConfig(), interest.DefaultConfig())
	report := o.Check(oracle.Evidence{
		World: &world.World{
			Bodies:   []world.Body{{Alive: true, Player: true}, {Alive: true, Pos: geom.Point{X: 1000}}},
			Entities: []world.Entity{{ID: "hero"}, {ID: "wolf"}},
		},
		Range: &ranges.Outcome{},
	})
	for _, f := range report.Open {
		fmt.Println(f.Layer, f.Kind, f.Observer, f.Subject)
	}
	// Output:
	// range missed hero wolf
	// aoi missed hero wolf
}
