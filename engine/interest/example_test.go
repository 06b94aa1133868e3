package interest_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// Between 50 m and 55 m, a subject keeps the visibility that it had.
func ExampleTracker() {
	tracker := interest.NewTracker(interest.DefaultConfig())
	w := world.World{
		Bodies:   []world.Body{{Alive: true, Player: true}, {Alive: true}},
		Entities: []world.Entity{{ID: "hero"}, {ID: "wolf"}},
	}
	candidates := func(world.Slot) []world.Slot { return []world.Slot{1} }
	for _, metres := range []int32{52, 50, 52, 56, 52} {
		w.Bodies[1].Pos.X = metres * 100
		for _, e := range tracker.Update(&w, candidates) {
			fmt.Println(e.Transition, "at", metres, "m")
		}
	}
	// Output:
	// enter at 50 m
	// leave at 56 m
}

// A closed door hides an ally. When the door opens, the player also gets the ally's team-only field.
func ExampleTracker_Explain() {
	config := interest.DefaultConfig()
	tracker := interest.NewTracker(config)
	red := world.Standing{Team: "red"}
	w := world.World{
		Bodies:    []world.Body{{Alive: true, Player: true}, {Alive: true, Pos: geom.Point{X: 2000}}},
		Entities:  []world.Entity{{ID: "hero", Standing: red}, {ID: "scout", Standing: red}},
		Obstacles: []world.Obstacle{{ID: "gate", Kind: world.Door, From: geom.Point{X: 1000, Y: -300}, To: geom.Point{X: 1000, Y: 300}}},
	}
	for _, open := range []bool{false, true} {
		w.Obstacles[0].Clear = open
		tracker.Update(&w, func(world.Slot) []world.Slot { return []world.Slot{1} })
		if v := tracker.Explain(&w, world.Pair{Observer: 0, Subject: 1}); v.Visible {
			fmt.Println("sees", config.Fields.Names(v.Fields))
		} else {
			fmt.Println("fails", v.Passed, "at", w.Obstacles[v.Rays[0].Obstacle].ID)
		}
	}
	// Output:
	// fails sight at gate
	// sees [position appearance objective]
}
