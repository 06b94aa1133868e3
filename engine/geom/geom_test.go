package geom_test

import (
	"fmt"
	"math"
	"testing"

	"aoiviz/engine/geom"
)

func TestCmRoundsHalfAwayFromZero(t *testing.T) {
	for metres, want := range map[float64]int32{
		0.004: 0, 0.005: 1, -0.005: -1, 1.005: 101, -1.005: -101, 2.675: 268, 1e7: geom.LimitCm,
	} {
		if got, ok := geom.Cm(metres); !ok || got != want {
			t.Errorf("Cm(%v) = %d, %v, want %d", metres, got, ok, want)
		}
	}
	for _, metres := range []float64{math.NaN(), math.Inf(-1), 1e7 + 0.01, 1e308} {
		if got, ok := geom.Cm(metres); ok {
			t.Errorf("Cm(%v) = %d, want it refused", metres, got)
		}
	}
}

func TestSinCosMatchesTheLibrary(t *testing.T) {
	for degrees := -720.0; degrees <= 720; degrees += 0.7 {
		sin, cos := geom.SinCos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		if math.Abs(sin-wantSin)+math.Abs(cos-wantCos) > 1e-14 {
			t.Errorf("SinCos(%v) = %v, %v, want %v, %v", degrees, sin, cos, wantSin, wantCos)
		}
	}
}

// A 20 m by 2 m wall of a cube, turned to run north.
func ExampleFootprint() {
	f := geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 200, 300}, YawDeg: 90}.Footprint()
	fmt.Println(f.DistanceCm(0, 1500), f.DistanceCm(1500, 0), f.DistanceCm(400, 1400))
	fmt.Println(f.Nearest(400, 1400))
	// Output:
	// 500 1400 500
	// 100 1000
}
