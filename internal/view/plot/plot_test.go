package plot

import (
	"math"
	"slices"
	"testing"

	"aoiviz/internal/display"
)

func TestAPlotHasRoundTicksAndConvertsBothWays(t *testing.T) {
	if got, want := (Axis{Min: 3, Max: 61}).ticks(2), []float64{20, 40, 60}; !slices.Equal(got, want) {
		t.Errorf("the ticks are %v, want %v", got, want)
	}
	var l display.List
	l.Reset(display.V(400, 300), 1)
	p := Draw(&l, l.Bounds, Axis{Min: 10, Max: 30}, Axis{Min: 5, Max: 5})
	if x, y := p.Values(p.At(15, 5.5)); math.Abs(x-15)+math.Abs(y-5.5) > 1e-9 || p.At(10, 6) != p.Area.Min {
		t.Errorf("got %v, %v in %+v", x, y, p)
	}
}
