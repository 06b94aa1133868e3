package scenario

import (
	"math"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/internal/yamlx"
)

func (s *step) speed() float64 {
	if v, ok := s.options["speed"]; ok {
		s.used["speed"] = true
		return speed(v)
	}
	return defaultSpeed
}

func (s *step) patrol(v yamlx.Value) motion.Mover {
	_, given := s.options["once"]
	return patrol(s.path(v), s.speed(), given && s.option(v, "once").Bool())
}

// patrol goes round the points for ever, or if once is set, stops at the last point.
func patrol(points []geom.Point, speedMps float64, once bool) motion.Mover {
	if once {
		return motion.Follow(points, speedMps)
	}
	return motion.Patrol(points, speedMps)
}

// drag places an entity at one point on each tick. Each loop runs through the points forwards and then backwards.
func (s *step) drag(v yamlx.Value) {
	const maxLoopTicks = 1_000_000
	id := s.aliveID(s.option(v, "entity"))
	var points []geom.Point
	for _, item := range v.List() {
		points = append(points, s.standingPoint(item, s.traits(id).Shape))
	}
	if _, looped := s.options["loop"]; looped {
		back := slices.Clone(points)
		slices.Reverse(back)
		points = slices.Repeat(append(points, back...), s.option(v, "loop").Int(1, max(maxLoopTicks/(2*len(points)+1), 1)))
	}
	if s.draggedTicks += len(points); len(points) == 0 {
		v.Want("a list of points")
	} else if s.draggedTicks > 2*maxLoopTicks {
		v.Fail("past the limit of 2,000,000 dragged ticks")
	}
	for i := 0; i < len(points) && v.Err() == nil; i++ {
		s.commands[s.tick+i] = append(s.commands[s.tick+i], engine.Place(id, points[i]))
	}
}

func velocity(v yamlx.Value, form string, lengths ...int) (metres [3]float64) {
	for i, item := range tuple(v, "metres a second, as "+form, lengths...) {
		coordinate(item) // apply the coordinate limit, so that one tick's move cannot overflow
		metres[i] = item.Number()
	}
	return metres
}

func walk(v yamlx.Value) motion.Mover {
	m := velocity(v, "[x, y]", 2)
	return motion.Walk(m[0], m[1])
}

func blockVelocity(v yamlx.Value) motion.Mover {
	m := velocity(v, "[x, y] or [x, y, z]", 2, 3)
	return motion.Walk(m[0], m[1]).Flying(m[2])
}

func spin(v yamlx.Value) float64 {
	if math.Abs(v.Number()) > 1e6 {
		v.Want("at most 1000000 degrees a second")
	}
	return v.Number()
}

func (p *parser) path(v yamlx.Value) []geom.Point {
	var points []geom.Point
	for _, item := range v.List() {
		points = append(points, p.point(item))
	}
	if len(points) == 0 {
		v.Want("a list of points")
	}
	return points
}
