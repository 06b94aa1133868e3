package motion_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
)

// A patrol that reaches a corner continues around it with the rest of that tick's move.
func ExamplePatrol() {
	m := motion.Patrol([]geom.Point{{X: 300}, {X: 300, Y: 400}, {}}, 2)
	var pos geom.Point
	for range 6 {
		pos = m.Step(pos, 1)
		fmt.Println(pos.X, pos.Y)
	}
	// Output:
	// 200 0
	// 300 100
	// 300 300
	// 240 320
	// 120 160
	// 0 0
}
