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

func TestMarginsLeaveRoomInASmallViewport(t *testing.T) {
	area := geom.Around(geom.Point{X: 20000}, 5000)
	for _, height := range []float64{40, 120, 190, 600} {
		viewport := display.R(0, 0, 380, height)
		revealed := FitCamera(geom.Around(geom.Point{}, 100), viewport)
		revealed.EnsureVisible(area, viewport)
		for name, camera := range map[string]Camera{"FitCamera": FitCamera(area, viewport), "EnsureVisible": revealed} {
			from, to := camera.ToScreen(area.Min, viewport), camera.ToScreen(area.Max, viewport)
			if !viewport.Contains(from) || !viewport.Contains(to) || to.X-from.X < min(height, 380)/5 {
				t.Errorf("%s in %v: the area is drawn from %v to %v", name, viewport, from, to)
			}
		}
	}
}
