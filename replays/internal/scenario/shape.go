package scenario

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// The sizes that a shape gets if it does not give them. The capsule is the size of a person.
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

// formatShape is the inverse of shape.
func formatShape(s geom.Shape) string {
	switch m := geom.FormatMetres; s.Kind {
	case geom.Capsule:
		return fmt.Sprintf("{kind: capsule, radius: %s, height: %s}", m(s.RadiusCm), m(s.HeightCm))
	case geom.Sphere:
		return fmt.Sprintf("{kind: sphere, radius: %s}", m(s.RadiusCm))
	case geom.Cube:
		return fmt.Sprintf("{kind: cube, size: [%s, %s, %s], yaw: %v}", m(s.SizeCm[0]), m(s.SizeCm[1]), m(s.SizeCm[2]), s.YawDeg)
	default:
		return "none"
	}
}
