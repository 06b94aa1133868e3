package engine_test

import (
	"fmt"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/world"
)

// A wolf runs past a player. It appears at 50 m and stays until 55 m.
func Example() {
	e := engine.New(engine.DefaultConfig())
	commands := []engine.Command{
		engine.Spawn("hero", geom.Point{}, engine.Traits{Player: true}),
		engine.Spawn("wolf", geom.Point{X: -6000}, engine.Traits{}),
		engine.Move("wolf", motion.Walk(20, 0)),
	}
	for tick := range world.Tick(200) {
		frame := e.Step(tick, commands)
		commands = nil
		for _, event := range frame.AOI {
			fmt.Println(event.Transition, frame.ID(event.Subject), "at", frame.World.DistanceCm(event.Pair)/100, "m")
		}
	}
	// Output:
	// enter wolf at 50 m
	// leave wolf at 56 m
}
