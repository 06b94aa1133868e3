package solver_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
)

// A pawn runs at a wall, stops a centimetre short of it, and slides along.
func Example() {
	person := geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}
	scene := solver.Scene{
		Pawns: []solver.Pawn{solver.NewPawn(person, geom.Point{})},
		Walls: []solver.Wall{{From: geom.Point{X: 100, Y: -500}, To: geom.Point{X: 100, Y: 500}}},
	}
	hero := &scene.Pawns[0]

	chain := solver.New(solver.DefaultConfig(), 20)
	for range 4 {
		hero.Request = geom.Vec{X: 20, Y: 15}
		chain.Step(&scene)
		fmt.Println(hero.Pos())
	}
	// Output:
	// {20 15 0}
	// {40 30 0}
	// {59 45 0}
	// {59 60 0}
}
