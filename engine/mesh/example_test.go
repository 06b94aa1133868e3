package mesh_test

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// An object that is dropped over a ramp lands on it, if the ramp is not too steep to walk on.
func Example() {
	ramp := &mesh.Mesh{
		Vertices: []geom.Vec{{}, {X: 1000, Z: 500}, {Y: 1000}},
		Faces:    []mesh.Face{{Corners: [3]int32{0, 1, 2}}},
	}
	for _, slopeDeg := range []float64{50, 20} {
		fmt.Println(ramp.Level(slopeDeg).Landing(geom.Point{X: 400, Y: 100, Z: 900}, 180))
	}
	// Output:
	// {400 100 200} true
	// {400 100 900} false
}
