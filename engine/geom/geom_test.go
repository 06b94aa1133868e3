package geom_test

import (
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
