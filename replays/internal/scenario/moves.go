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

// drag places an entity on one tick after another. A loop goes there and back.
func (s *step) drag(v yamlx.Value) {
	const mostTicks = 1_000_000
	id := s.living(s.need(v, "entity"))
	var points []geom.Point
	for _, item := range v.List() {
		points = append(points, s.spot(item, s.traits(id).Shape))
	}
	if _, looped := s.options["loop"]; looped {
		back := slices.Clone(points)
		slices.Reverse(back)
		points = slices.Repeat(append(points, back...), s.need(v, "loop").Int(1, max(mostTicks/(2*len(points)+1), 1)))
	}
	if s.dragged += len(points); len(points) == 0 {
		v.Want("a list of points")
	} else if s.dragged > 2*mostTicks {
		v.Fail("past the limit of 2,000,000 dragged ticks")
	}
	for i := 0; i < len(points) && v.Err() == nil; i++ {
		s.commands[s.tick+i] = append(s.commands[s.tick+i], engine.Place(id, points[i]))
	}
}

func velocity(v yamlx.Value, form string, lengths ...int) (metres [3]float64) {
	for i, item := range tuple(v, "metres a second, as "+form, lengths...) {
		coordinate(item) // the same limit, so that no stride overflows
		metres[i] = item.Number()
	}
	return metres
}

func walk(v yamlx.Value) motion.Mover {
	m := velocity(v, "[x, y]", 2)
	return motion.Walk(m[0], m[1])
}

func glide(v yamlx.Value) motion.Mover {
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
