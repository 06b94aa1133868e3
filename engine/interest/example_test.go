package interest_test

import (
	"fmt"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// Between 50 m and 55 m, a subject stays as it was.
func ExampleTracker() {
	tracker := interest.NewTracker(interest.DefaultConfig())
	w := world.World{
		Bodies:   []world.Body{{Alive: true, Player: true}, {Alive: true}},
		Entities: []world.Entity{{ID: "hero"}, {ID: "wolf"}},
	}
	theWolf := func(world.Slot) []world.Slot { return []world.Slot{1} }
	for _, metres := range []int32{52, 50, 52, 56, 52} {
		w.Bodies[1].Pos.X = metres * 100
		for _, e := range tracker.Update(&w, theWolf) {
			fmt.Println(e.Transition, "at", metres, "m")
		}
	}
	// Output:
	// enter at 50 m
	// leave at 56 m
}
