package gltf

import (
	"cmp"
	"fmt"

	"aoiviz/engine/mesh"
)

// surface is a primitive that has at least one triangle.
type surface struct {
	*primitive
	mode      integer
	triangles integer
}

// meshSize is what one copy of a mesh adds to the level. Finding it reads no buffer.
type meshSize struct {
	surfaces            []surface
	triangles, vertices integer // vertices is an upper bound
}

func (r *reader) measure(m *meshSpec) (*meshSize, error) {
	size := &meshSize{}
	for i := range m.Primitives {
		p := &m.Primitives[i]
		s := surface{primitive: p, mode: *cmp.Or(p.Mode, new(integer(modeTriangles)))}
		if s.mode > modeFan {
			return nil, fmt.Errorf("there is no primitive mode %d", s.mode)
		}
		if s.mode < modeTriangles || p.Attributes.Position == nil {
			continue
		}
		positions, err := item(r.Accessors, "accessor", *p.Attributes.Position)
		if err != nil {
			return nil, err
		}
		if p.Extensions.Draco != nil && positions.BufferView == nil {
			return nil, extensionError(draco)
		}
		corners, err := item(r.Accessors, "accessor", *cmp.Or(p.Indices, p.Attributes.Position))
		if err != nil {
			return nil, err
		}
		if s.triangles = corners.Count - 2; s.mode == modeTriangles {
			s.triangles = corners.Count / 3
		}
		if s.triangles > 0 {
			size.surfaces = append(size.surfaces, s)
			size.triangles += s.triangles
			size.vertices += min(positions.Count, corners.Count)
		}
	}
	return size, nil
}

// corners returns where the corners of the i-th triangle are in the primitive's sequence of vertices.
func (s *surface) corners(i int) [3]int {
	switch s.mode {
	case modeStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		return [3]int{i + 1, i + 2, 0}
	default:
		return [3]int{3 * i, 3*i + 1, 3*i + 2}
	}
}

// addSurface adds one copy of a surface to the level. It adds only the vertices that the
// surface uses, because many primitives may share one large accessor.
func (r *reader) addSurface(s *surface, toScene *transform, area int32) error {
	positions, err := r.accessor(*s.Attributes.Position, vec3)
	if err != nil {
		return err
	}
	var indices *accessor
	if s.Indices != nil {
		if indices, err = r.accessor(*s.Indices, scalar); err != nil {
			return err
		}
	}
	if int(positions.Count) > len(r.vertexEnds) {
		r.vertexEnds = make([]int32, max(int(positions.Count), 2*len(r.vertexEnds)))
	}
	first, mirrors := int32(len(r.Mesh.Vertices)), toScene.mirrors()
	for i := range int(s.triangles) {
		face := mesh.Face{Area: area}
		for corner, vertex := range s.corners(i) {
			if indices != nil {
				vertex = int(indices.number(vertex, 0))
			}
			if face.Corners[corner], err = r.addVertex(positions, vertex, toScene, first); err != nil {
				return err
			}
		}
		if mirrors { // a floor must still face up
			face.Corners[1], face.Corners[2] = face.Corners[2], face.Corners[1]
		}
		r.Mesh.Faces = append(r.Mesh.Faces, face)
	}
	return nil
}

// addVertex returns the index in the level of an element of positions. It adds the vertex
// unless the current surface, whose vertices start at first, has already added it.
func (r *reader) addVertex(positions *accessor, i int, toScene *transform, first int32) (int32, error) {
	if uint(i) >= uint(positions.Count) {
		return 0, fmt.Errorf("a triangle names vertex %d, but there are only %d", i, positions.Count)
	}
	if r.vertexEnds[i] <= first {
		v, ok := r.options.ToWorld(toScene.point(positions.vec(i)))
		if !ok {
			return 0, fmt.Errorf("vertex %d is not a finite number, or is past the coordinate limit of ±10,000 km; if the unit is not the metre, set level.scale", i)
		}
		r.Mesh.Vertices = append(r.Mesh.Vertices, v)
		r.vertexEnds[i] = int32(len(r.Mesh.Vertices))
	}
	return r.vertexEnds[i] - 1, nil
}
