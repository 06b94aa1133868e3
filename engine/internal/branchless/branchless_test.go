package branchless

import (
	"slices"
	"testing"
)

func TestSearchIsBinarySearch(t *testing.T) {
	var slots []int32
	for n := range int32(150) {
		for s := int32(-1); s <= 2*n; s++ {
			got, found := Search(slots, s)
			if want, wantFound := slices.BinarySearch(slots, s); got != want || found != wantFound {
				t.Fatalf("%d among %d: %d, %v", s, n, got, found)
			}
		}
		slots = append(slots, 2*n)
	}
}
