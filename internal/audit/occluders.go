package audit

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// occluders holds what blocks sight.
type occluders struct {
	obstacles []world.Obstacle
	level     *mesh.Level // or nil
	eyeCm     int32
}

func occludersOf(s settings.Settings) occluders {
	o := occluders{eyeCm: s.Engine.Interest.EyeCm}
	if !s.Log.IgnoreLevel {
		o.level = s.Engine.Mesh.Level(s.Engine.Solver.SlopeDeg)
	}
	if s.Log.Obstacles != nil {
		o.obstacles = slices.DeleteFunc(slices.Clone(*s.Log.Obstacles), func(x world.Obstacle) bool { return x.Clear })
	}
	return o
}

func (o *occluders) empty() bool { return len(o.obstacles) == 0 && o.level == nil }

// hide reports whether every ray from a viewpoint to a subject is stopped. The rays go to
// the subject's centre and to its two edges. See [DistanceCm] for the subject's shape.
func (o *occluders) hide(from, at geom.Point, extentCm int32) bool {
	if o.empty() {
		return false
	}
	from.Z += o.eyeCm
	centre := at.Vec().Sub(from.Vec())
	if extentCm == 0 {
		return o.stop(geom.Ray{From: from, Run: centre.Add(geom.Vec{Z: float64(o.eyeCm)})})
	}
	centre.Z += float64(extentCm)
	left, right := geom.Shape{Kind: geom.Sphere, RadiusCm: extentCm}.Footprint().Tangents(at.To(from))
	return o.stop(geom.Ray{From: from, Run: centre}) && o.stop(geom.Ray{From: from, Run: centre.Add(left)}) && o.stop(geom.Ray{From: from, Run: centre.Add(right)})
}

func (o *occluders) stop(ray geom.Ray) bool {
	for i := range o.obstacles {
		var touches bool
		if x := &o.obstacles[i]; x.Kind == world.Block {
			_, touches = x.Shape.Meets(ray.From.Vec().Sub(x.From.Vec()), ray.Run)
		} else {
			_, touches = ray.Crosses(x.From, x.To)
		}
		if touches {
			return true
		}
	}
	return o.level != nil && o.level.Stops(ray.From.Vec(), ray.Run)
}
