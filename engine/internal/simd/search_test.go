package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/world"
)

func TestSearchEqualsBinarySearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for length := range 300 {
		// The list is the middle of an array, so that a read past either end gives a wrong count.
		padded := make([]world.Slot, length+16)
		list, next := padded[8:8+length], world.Slot(rng.IntN(2)*(math.MaxInt32-1000))
		for i := range list {
			next += 1 + world.Slot(rng.IntN(3))
			list[i] = next
		}
		for s := max(next-world.Slot(3*length)-2, 0); s <= next+2; s++ {
			want, wantFound := slices.BinarySearch(list, s)
			if got, found := Search(list, s); got != want || found != wantFound || countBelowPortable(list, s) != want {
				t.Fatalf("%d in %v: got %d, %v, and %d in plain Go; want %d, %v", s, list, got, found, countBelowPortable(list, s), want, wantFound)
			}
		}
	}
}
