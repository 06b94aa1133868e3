package terrain

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// partCache holds the faces of the last area that Outline was asked about.
type partCache struct {
	level *mesh.Level
	area  int32
	faces []int32 // nil if the area is too large to highlight whole
}

// Outline returns the segments that highlight the part of a level that a face belongs to: the
// part's cross-section at a height, and the edges of the face itself. A part that has no name, or
// that covers much of the level, such as "walls", would point at nothing. Only the face is then outlined.
func (cache *Cache) Outline(level *mesh.Level, face int32, zCm float64) (segments [][2]geom.Vec) {
	const maxSegments = 2000
	if area := level.Faces[face].Area; cache.part.level != level || cache.part.area != area {
		cache.part = partCache{level: level, area: area, faces: facesOfPart(level, face)}
	}
	for _, other := range cache.part.faces {
		t := level.Triangle(other)
		if ends, cut := CrossSection(&t, func(v geom.Vec) float64 { return v.Z - zCm }); cut && len(segments) < maxSegments {
			segments = append(segments, ends)
		}
	}
	t := level.Triangle(face)
	return append(segments, [2]geom.Vec{t[0], t[1]}, [2]geom.Vec{t[1], t[2]}, [2]geom.Vec{t[2], t[0]})
}

func facesOfPart(level *mesh.Level, face int32) (faces []int32) {
	if len(level.Names(face)) == 0 {
		return nil
	}
	t := level.Triangle(face)
	bounds := t.Bounds()
	for other := range int32(len(level.Faces)) {
		if level.Faces[other].Area == level.Faces[face].Area {
			t = level.Triangle(other)
			faces, bounds = append(faces, other), bounds.Union(t.Bounds())
		}
	}
	groundArea := func(b geom.Box) float64 { return (b.Max.X - b.Min.X) * (b.Max.Y - b.Min.Y) }
	if groundArea(bounds) > groundArea(level.Bounds)/2 {
		return nil
	}
	return faces
}
