package solver

import (
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
)

func TestAClearPlaceHasNoWallInReach(t *testing.T) {
	rng, clearPlaces := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		spread := int32(1) << (6 + rng.IntN(24))
		near := func(p geom.Point, cm int32) geom.Point {
			return p.Offset(int64(rng.Int32N(2*cm)-cm), int64(rng.Int32N(2*cm)-cm))
		}
		walls := make([]geom.Box, 1+rng.IntN(5))
		for i := range walls {
			from := near(geom.Point{}, spread)
			walls[i] = geom.Box{Min: from.Vec(), Max: from.Vec()}.With(near(from, spread/4).Vec())
		}
		m := newClearanceMap(walls)
		for range 100 {
			at, reach := near(walls[0].Max.Point(), 3<<m.shift), float64(rng.IntN(3<<m.shift/2))
			if !m.isClear(at.X, at.Y, reach) {
				continue
			}
			clearPlaces++
			box := geom.Box{Min: at.Vec(), Max: at.Vec()}.Grown(geom.Vec{X: reach, Y: reach})
			for _, wall := range walls {
				if wall.Touches(&box) {
					t.Fatalf("%v is within %v cm of %v, but was called clear", at, reach, wall)
				}
			}
		}
	}
	if clearPlaces < 1000 {
		t.Errorf("only %d places were clear", clearPlaces)
	}
}
