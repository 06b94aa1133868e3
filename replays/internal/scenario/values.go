package scenario

import (
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// defaultSpeed is a brisk run, in metres a second.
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

// tuple returns the items of a list of one of the given lengths, or nil.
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

// point is a position that a first look should show.
func (p *parser) point(v yamlx.Value) geom.Point {
	point := position(v)
	p.include(geom.Around(point, 0))
	return point
}

func priority(v yamlx.Value) int32 { return int32(v.Int(-1_000_000, 1_000_000)) }

func area(v yamlx.Value) geom.Rect {
	var cm [4]int32
	for i, item := range tuple(v, "two corners, as [x0, y0, x1, y1]", 4) {
		cm[i] = coordinate(item)
	}
	return geom.Around(geom.Point{X: cm[0], Y: cm[1]}, 0).Union(geom.Around(geom.Point{X: cm[2], Y: cm[3]}, 0))
}

// The shape of a person, for whatever a shape leaves out.
const (
	defaultRadiusCm = 40
	defaultHeightCm = 180
	defaultEdgeCm   = 100
)

func shape(v yamlx.Value) geom.Shape {
	kinds := []geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}
	names := []string{"capsule", "cube", "sphere"}
	var s geom.Shape
	if !v.IsMap() && !v.IsList() && v.Text() == "none" {
		return s
	}
	for key, value := range v.Entries() {
		if key.Text() != "kind" {
			continue
		}
		if i := slices.Index(names, strings.ToLower(value.Text())); i >= 0 {
			s.Kind = kinds[i]
		} else {
			value.Want(textio.Or(names))
		}
	}

	fields := yamlx.Fields{"kind": func(yamlx.Value) {}}
	radius := func(v yamlx.Value) { s.RadiusCm = length(v) }
	switch s.Kind {
	case geom.NoShape:
		v.Fail("needs a kind: %s", textio.Or(names))
	case geom.Sphere:
		s.RadiusCm, fields["radius"] = defaultRadiusCm, radius
	case geom.Capsule:
		s.RadiusCm, fields["radius"] = defaultRadiusCm, radius
		fields["height"] = func(v yamlx.Value) { s.HeightCm = length(v) }
	case geom.Cube:
		s.SizeCm = [3]int32{defaultEdgeCm, defaultEdgeCm, defaultEdgeCm}
		fields["yaw"] = func(v yamlx.Value) { s.YawDeg = v.Number() }
		fields["size"] = func(v yamlx.Value) {
			for i, item := range tuple(v, "three edge lengths, as [x, y, z]", 3) {
				s.SizeCm[i] = length(item)
			}
		}
	}
	v.Read(fields)

	switch {
	case s.Kind != geom.Capsule:
	case s.HeightCm == 0:
		s.HeightCm = max(defaultHeightCm, 2*s.RadiusCm)
	case s.HeightCm < 2*s.RadiusCm:
		v.Fail("a capsule's height includes its caps, so it must be at least %s", geom.FormatMetres(2*s.RadiusCm))
	}
	return s
}
