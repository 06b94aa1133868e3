// Package mesh holds a level's triangles, and the octrees that find them.
//
// Fill in a [Mesh], and give it to a solver's Scene. Its [Mesh.Level] is for a World, in which
// it hides things, and for questions of your own.
package mesh

import (
	"fmt"
	"sync"

	"aoiviz/engine/geom"
)

// Mesh is a level as it was modelled, in centimetres with Z up. Once it is in use it
// must not be changed or copied, and goroutines may share it.
type Mesh struct {
	Vertices []geom.Vec
	Faces    []Face
	Areas    [][]string // the names that each goes by, which are its traversals

	mu    sync.Mutex
	level *Level // the last that was asked for
}

// Face is one triangle.
type Face struct {
	Corners [3]int32 // in Vertices
	Area    int32    // in Areas; any past their end has no name
}

// Triangle returns the corners of a face.
func (m *Mesh) Triangle(face int32) geom.Triangle {
	c := &m.Faces[face].Corners
	return geom.Triangle{m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]]}
}

// Names returns the traversals that a face belongs to. They must not be changed.
func (m *Mesh) Names(face int32) []string {
	if area := int(m.Faces[face].Area); area < len(m.Areas) {
		return m.Areas[area]
	}
	return nil
}

// FaceName names a face for people.
func (m *Mesh) FaceName(face int32) string {
	if names := m.Names(face); len(names) > 0 {
		return fmt.Sprintf("%s (triangle %d)", names[0], face+1)
	}
	return fmt.Sprint("level triangle ", face+1)
}
