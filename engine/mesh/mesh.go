// Package mesh holds a level's triangles, and the octrees that find them.
package mesh

import (
	"fmt"
	"math"
	"sync"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
)

// Mesh is a level as it was modelled. It must not change once it is in use, and
// is then safe to share.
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
	Area    int32    // in Areas; one past their end has no name
}

// Triangle returns the corners of a face.
func (m *Mesh) Triangle(face int32) geom.Triangle {
	c := &m.Faces[face].Corners
	return geom.Triangle{m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]]}
}

// Names returns the traversals that a face belongs to.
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

// Level is a Mesh sorted into floors and walls. It does not change.
type Level struct {
	*Mesh
	Bounds geom.Box

	slopeDeg float64
	trees    [2]octree.Tree // by Surface
}

// Surface is what a face is to a walker.
type Surface uint8

// The surfaces. Faces have two sides, so a flat ceiling is a Floor.
const (
	Floor Surface = iota
	Wall
)

// Level sorts the faces by the steepest slope that can be walked. A nil Mesh
// gives a nil Level.
func (m *Mesh) Level(slopeDeg float64) *Level {
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.level == nil || m.level.slopeDeg != slopeDeg {
		m.level = m.sort(slopeDeg)
	}
	return m.level
}

// Flatness returns the least upward part that the normal of a walkable slope
// has. It allows for a ramp of just that slope whose corners were rounded.
func Flatness(slopeDeg float64) float64 {
	_, cos := geom.SinCos(slopeDeg + 0.05)
	return cos
}

func (m *Mesh) sort(slopeDeg float64) *Level {
	l, flatness := &Level{Mesh: m, slopeDeg: slopeDeg}, Flatness(slopeDeg)
	var faces [2][]int32
	for face := range int32(len(m.Faces)) {
		t := m.Triangle(face)
		if face == 0 {
			l.Bounds = t.Bounds()
		}
		l.Bounds = l.Bounds.Union(t.Bounds())
		switch normal := t.Normal().Unit(); {
		case normal == geom.Vec{}: // no area, so nothing can touch it
		case math.Abs(normal.Z) >= flatness:
			faces[Floor] = append(faces[Floor], face)
		default:
			faces[Wall] = append(faces[Wall], face)
		}
	}
	for s := range l.trees {
		l.trees[s] = octree.Build(faces[s], func(face int32) geom.Box { t := m.Triangle(face); return t.Bounds() })
	}
	return l
}
