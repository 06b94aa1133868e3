package replication_test

import (
	"fmt"

	"aoiviz/engine/interest"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// With a latency of two ticks, a client learns about a wolf two ticks after the server sees it.
func ExampleSystem() {
	rules := interest.DefaultConfig()
	tracker := interest.NewTracker(rules)
	net := replication.NewSystem(replication.Config{Enabled: true, LatencyTicks: 2}, rules.Fields, 1)
	w := world.World{
		Bodies:   []world.Body{{Alive: true, Player: true}, {Alive: true}},
		Entities: []world.Entity{{ID: "hero", Serial: 0, Generation: 1}, {ID: "wolf", Serial: 1, Generation: 1}},
	}
	for tick := range 4 {
		tracker.Update(&w, func(world.Slot) []world.Slot { return []world.Slot{1} })
		for _, c := range net.Tick(&w, tracker, nil).Changes {
			fmt.Println(tick, c.Client, c.Kind, c.Subject)
		}
	}
	// Output: 2 hero enter wolf
}
