package geom_test

import (
	"fmt"

	"aoiviz/engine/geom"
)

// A cube that is 20 m long and 2 m wide, rotated so that it runs north.
func ExampleFootprint() {
	f := geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 200, 300}, YawDeg: 90}.Footprint()
	fmt.Println(f.DistanceCm(0, 1500), f.DistanceCm(1500, 0), f.DistanceCm(400, 1400))
	fmt.Println(f.Nearest(400, 1400))
	// Output:
	// 500 1400 500
	// 100 1000
}
