package scenario

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/props"
	"aoiviz/internal/yamlx"
)

// defaultSpeed is in metres a second.
const defaultSpeed = 5.0

func coordinate(v yamlx.Value) int32 {
	cm, ok := geom.Cm(v.Number())
	if !ok {
		v.Fail("%s is past the coordinate limit of ±10,000 km", v.Text())
	}
	return cm
}

func length(v yamlx.Value) int32 {
	cm := coordinate(v)
	if cm < 1 {
		v.Want("a length of at least 0.01 m")
	}
	return cm
}

func speed(v yamlx.Value) float64 {
	if coordinate(v) < 0 {
		v.Want("a speed of 0 or more")
	}
	return v.Number()
}

// tuple returns the items of a list. If the list has none of the given lengths, it
// reports that form was expected, and returns nil.
func tuple(v yamlx.Value, form string, lengths ...int) []yamlx.Value {
	if !v.IsList() || !slices.Contains(lengths, len(v.List())) {
		v.Want(form)
		return nil
	}
	return v.List()
}

func position(v yamlx.Value) geom.Point {
	var cm [3]int32
	for i, item := range tuple(v, "[x, y] or [x, y, z]", 2, 3) {
		cm[i] = coordinate(item)
	}
	return geom.Point{X: cm[0], Y: cm[1], Z: cm[2]}
}

// point reads a position, and extends the initial view to show it.
func (p *parser) point(v yamlx.Value) geom.Point {
	point := position(v)
	p.extendBounds(geom.Around(point, 0))
	return point
}

func priority(v yamlx.Value) int32 { return int32(v.Int(-props.MaxInteger, props.MaxInteger)) }

func area(v yamlx.Value) geom.Rect {
	var cm [4]int32
	for i, item := range tuple(v, "two corners, as [x0, y0, x1, y1]", 4) {
		cm[i] = coordinate(item)
	}
	return geom.Around(geom.Point{X: cm[0], Y: cm[1]}, 0).Union(geom.Around(geom.Point{X: cm[2], Y: cm[3]}, 0))
}
