package aoi_test

import (
	"fmt"

	"aoiviz/engine/aoi"
)

// A wolf is seen from 50 m, and then stays seen up to 55 m. A real server checks each error.
func Example() {
	space, _ := aoi.New[string](aoi.Config{Enter: 50, Leave: 55})
	_ = space.Set("hero", aoi.Point{}, aoi.Entity[string]{Player: true})
	_ = space.Set("wolf", aoi.Point{X: 80}, aoi.Entity[string]{})

	for _, x := range []float64{60, 50, 54, 56} {
		_ = space.Move("wolf", aoi.Point{X: x})
		for _, event := range space.Tick() {
			fmt.Println(event, "at", x, "m")
		}
	}
	// Output:
	// enter hero wolf at 50 m
	// leave hero wolf at 56 m
}
