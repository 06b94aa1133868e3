package branchless

import (
	"math"
	"testing"
)

func TestRoundIsMathRound(t *testing.T) {
	for halves := -9.0; halves <= 9; halves++ {
		for _, x := range []float64{math.Nextafter(halves/2, -10), halves / 2, math.Nextafter(halves/2, 10)} {
			if got, want := Round(x), int64(math.Round(x)); got != want {
				t.Errorf("Round(%v) = %d, want %d", x, got, want)
			}
		}
	}
}
