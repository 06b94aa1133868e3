package world_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Distance is measured from the observer's position to the subject's footprint.
func Example() {
	const hero, dragon world.Slot = 0, 1
	var w world.World
	w.Spawn(hero, world.Body{Player: true}, world.Entity{ID: "hero"})
	w.Spawn(dragon, world.Body{Pos: geom.Point{X: 6000}}, world.Entity{ID: "dragon", Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 1500}})
	fmt.Println(w.DistanceCm(world.Pair{Observer: hero, Subject: dragon}), w.Bodies[dragon].Revised)

	w.BeginTick()
	w.Bodies[hero].Pos.X += 100
	fmt.Println(w.DistanceCm(world.Pair{Observer: hero, Subject: dragon}), w.Bodies[dragon].Revised)
	// Output:
	// 4500 true
	// 4400 false
}
