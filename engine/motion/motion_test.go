package motion_test

import (
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
)

func TestSlowWalkersArrive(t *testing.T) {
	target := geom.Point{X: 30, Y: -40}
	for name, m := range map[string]motion.Mover{"walk": motion.Walk(0.03, -0.04), "goto": motion.GoTo(target, 0.05)} {
		var pos geom.Point
		for range 200 { // a quarter of a centimetre on each tick
			pos = m.Step(pos, 20)
		}
		if pos != target {
			t.Errorf("%s: at %v after 10 s, want %v", name, pos, target)
		}
	}
}

func TestWandererCoversItsArea(t *testing.T) {
	area := geom.Around(geom.Point{X: -5000}, 1000)
	m, pos := motion.Wander(area, 5, 1, 7)
	visited := geom.Around(pos, 0)
	for range 5000 {
		pos = m.Step(pos, 20)
		visited = visited.Union(geom.Around(pos, 0))
	}
	if visited != area {
		t.Errorf("visited %v, want %v", visited, area)
	}
}
