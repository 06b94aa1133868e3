package broad_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
)

func TestItFindsWhatAllPairsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var index broad.Index
	for range 100 {
		boxes, spread := make([]geom.Box, rng.IntN(200)), math.Pow(10, 1+5*rng.Float64())
		index.Reset()
		for i := range boxes {
			at, size := geom.Vec{X: rng.NormFloat64() * spread, Y: rng.NormFloat64() * spread, Z: 100 * rng.NormFloat64()}, 40.0
			if rng.IntN(15) == 0 {
				size = math.Pow(10, 8*rng.Float64())
			}
			boxes[i] = geom.Box{Min: at, Max: at}.Grown(geom.Vec{X: size, Y: size * rng.Float64(), Z: 90})
			index.Add(boxes[i], uint32(i%2))
		}
		index.Build()
		for i := range boxes {
			var want []int32
			for j := range boxes {
				if i%2 == j%2 && boxes[i].Touches(&boxes[j]) {
					want = append(want, int32(j))
				}
			}
			got := index.Near(nil, boxes[i], uint32(i%2), len(boxes))
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("near %v: %v, want %v", boxes[i], got, want)
			}
		}
	}
}
