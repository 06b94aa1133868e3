package sparse_test

import (
	"testing"

	"aoiviz/engine/internal/sparse"
)

func TestGuessGivesTheLatestPlaceOfAnyKey(t *testing.T) {
	var x sparse.Index
	x.Set(5, 3)
	x.Set(2, 7)
	x.Set(5, 1)
	for key, want := range map[int32]uint{-1: 0, 0: 0, 2: 7, 5: 1, 6: 0} {
		if got := x.Guess(key); got != want {
			t.Errorf("Guess(%d) = %d, want %d", key, got, want)
		}
	}
}
