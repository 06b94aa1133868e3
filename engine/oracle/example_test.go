package oracle_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// No event told the player about a wolf 10 m away, so both layers report a miss.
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
