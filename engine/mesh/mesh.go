// Package mesh holds a level's triangles, and the octrees that index them.
//
// Fill in a [Mesh], and give it to a solver's Scene. Give the result of [Mesh.Level] to a World,
// where it blocks line of sight, or use it for your own queries.
package mesh

import (
	"fmt"
	"sync"

	"aoiviz/engine/geom"
)

// Mesh is a level's triangle mesh, in centimetres with Z up. After its first use it must not be
// changed or copied, and goroutines may share it.
type Mesh struct {
	Vertices []geom.Vec
	Faces    []Face
	Areas    [][]string // the traversal names of each area

	mu    sync.Mutex
	level *Level // the cached result of Level
}

// Face is one triangle.
type Face struct {
	Corners [3]int32 // indices in Vertices
	Area    int32    // an index in Areas; an index past the end means that the face has no name
}

// Triangle returns the corners of a face.
func (m *Mesh) Triangle(face int32) geom.Triangle {
	c := &m.Faces[face].Corners
	return geom.Triangle{m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]]}
}

// Names returns the traversal names of a face. The result must not be changed.
func (m *Mesh) Names(face int32) []string {
	if area := int(m.Faces[face].Area); area < len(m.Areas) {
		return m.Areas[area]
	}
	return nil
}

// FaceName returns a name for a face, to use in messages.
func (m *Mesh) FaceName(face int32) string {
	if names := m.Names(face); len(names) > 0 {
		return fmt.Sprintf("%s (triangle %d)", names[0], face+1)
	}
	return fmt.Sprint("level triangle ", face+1)
}
