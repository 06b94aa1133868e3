package explain

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/mesh"
)

// BlockingPart names the part of a level that has stopped a ray, and returns where the ray hit it.
// A part with no name is described by that position.
func BlockingPart(level *mesh.Level, ray interest.Sightline) (name string, at geom.Vec) {
	at = ray.From.Vec().Add(ray.Run.Scale(ray.Share))
	if names := level.Names(ray.Face); len(names) > 0 {
		return names[0], at
	}
	p := at.Point()
	return fmt.Sprintf("the level at %s, %s, %s", geom.FormatMetres(p.X), geom.FormatMetres(p.Y), geom.FormatMetres(p.Z)), at
}
