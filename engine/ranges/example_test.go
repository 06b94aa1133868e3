package ranges_test

import (
	"errors"
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Two entities step towards each other on two workers. Under naive, both
// workers fire Enter for the player.
func ExampleSystem() {
	for _, strategy := range []ranges.Strategy{ranges.Naive, ranges.A2} {
		config := ranges.DefaultConfig()
		config.Strategy, config.Schedule = strategy, ranges.Lockstep
		system := ranges.NewSystem(config, 5500, 1)
		w := world.World{
			Bodies:   []world.Body{{Alive: true, Player: true}, {Alive: true, Pos: geom.Point{X: 10000}}},
			Entities: []world.Entity{{ID: "hero", Worker: 0}, {ID: "wolf", Worker: 1}},
		}
		system.Tick(&w, ranges.Control{})

		w.Bodies[0].Pos.X, w.Bodies[1].Pos.X = 2500, 9900
		for _, e := range system.Tick(&w, ranges.Control{}).Events {
			fmt.Println(strategy, "worker", e.Worker, e.Transition, w.Entities[e.Subject].ID)
		}
	}
	// Output:
	// naive worker 0 enter wolf
	// naive worker 1 enter wolf
	// a2 worker 0 enter wolf
}

// A game server submits moves, and is told when a player enters or leaves an entity's range.
func ExampleServer() {
	server := ranges.NewServer(ranges.DefaultConfig(), 5500, 1000, func(n ranges.Notice[string]) {
		fmt.Println(n.Transition, n.Observer, n.Subject)
	})
	err := errors.Join(
		server.Spawn("hero", ranges.Entity{Player: true}),
		server.Spawn("wolf", ranges.Entity{Pos: geom.Point{X: 20000}}),
		server.Move("wolf", geom.Point{X: 6000}),
		server.Flush(), // otherwise the two moves might be handled together
		server.Move("hero", geom.Point{X: -6000}),
		server.Close(),
	)
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// enter hero wolf
	// leave hero wolf
}
