package broad_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
)

// randomBoxes returns a dense crowd of boxes that are alike, or else boxes of any size and density.
func randomBoxes(rng *rand.Rand, crowd bool) []geom.Box {
	boxes, spread := make([]geom.Box, rng.IntN(200)), math.Pow(10, 1+5*rng.Float64())
	if crowd {
		spread = 20 * math.Sqrt(float64(len(boxes)))
	}
	for i := range boxes {
		at, size := geom.Vec{X: rng.NormFloat64() * spread, Y: rng.NormFloat64() * spread, Z: 100 * rng.NormFloat64()}, 40.0
		if !crowd && rng.IntN(15) == 0 {
			size = math.Pow(10, 8*rng.Float64())
		}
		boxes[i] = geom.Box{Min: at, Max: at}.Grown(geom.Vec{X: size, Y: size * rng.Float64(), Z: 90})
	}
	return boxes
}

func TestIndexMatchesBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var index broad.Index
	screened := 0
	for round := range 100 {
		boxes := randomBoxes(rng, round%2 == 0)
		index.Reset(len(boxes))
		for i := range boxes {
			index.Set(int32(i), &boxes[i], uint32(i%2))
		}
		index.Build()
		for part := range index.Parts() {
			index.Screen(part)
		}
		for i := range boxes {
			var want []int32
			for j := range boxes {
				if i%2 == j%2 && boxes[i].Touches(&boxes[j]) {
					want = append(want, int32(j))
				}
			}
			query := broad.Query{Limit: math.MaxInt, Touches: func(j int32) bool { return boxes[i].Touches(&boxes[j]) }}
			got, others := index.Near(nil, &boxes[i], uint32(i%2), query), index.Neighbours(nil, int32(i), query)
			if few, count, ok := index.Screened(int32(i)); ok && !slices.Equal(few[:count], others) {
				t.Fatalf("screened near %v: %v, want %v", boxes[i], few[:count], others)
			} else if count > 1 {
				screened++
			}
			if !slices.Equal(got, want) || !slices.Equal(others, slices.DeleteFunc(slices.Clone(want), func(j int32) bool { return int(j) == i })) {
				t.Fatalf("near %v: %v, want %v", boxes[i], got, want)
			}
		}
	}
	if screened < 200 {
		t.Errorf("only %d boxes with several neighbours were screened", screened)
	}
}
