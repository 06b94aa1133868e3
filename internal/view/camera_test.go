package view

import (
	"math"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
)

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	viewport, pointer := display.R(100, 50, 800, 600), display.V(720, 130)
	camera, span := FitCamera(geom.Around(geom.Point{X: -9000}, 5000), viewport), NewSpan(1000, 5000)
	ground, tick := camera.ToWorld(pointer, viewport), span.at(pointer.X, viewport)
	for _, factor := range []float64{3, 1e9, 0.01} {
		camera.Zoom(factor, pointer, viewport)
		span = span.Zoom(factor, pointer.X, viewport)
		if camera.ToWorld(pointer, viewport) != ground || math.Abs(span.at(pointer.X, viewport)-tick) > 1e-6 {
			t.Errorf("after ×%v: %v and tick %v, want %v and %v", factor, camera.ToWorld(pointer, viewport), span.at(pointer.X, viewport), ground, tick)
		}
	}
}
