package mesh

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/internal/slope"
)

// Level is a Mesh sorted into floors and walls. It must not be changed, and goroutines may share it.
type Level struct {
	*Mesh
	Bounds geom.Box // of every face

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

// Level sorts the faces by the steepest slope that can be walked. The last result is kept,
// so to ask again for one slope costs nothing. A nil Mesh gives a nil Level, which
// has no methods to call. It panics on a Face that names no vertex.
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

func (m *Mesh) sort(slopeDeg float64) *Level {
	l, flatness := &Level{Mesh: m, slopeDeg: slopeDeg}, slope.Flatness(slopeDeg)
	var faces [2][]int32
	for face := range int32(len(m.Faces)) {
		for _, corner := range m.Faces[face].Corners {
			must.Between("mesh: a corner of a Face", corner, 0, int32(len(m.Vertices))-1)
		}
		must.AtLeast("mesh: the Area of a Face", m.Faces[face].Area, 0)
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
		l.trees[s] = octree.Build(faces[s], func(face int32) geom.Box {
			t := m.Triangle(face)
			return t.Bounds()
		})
	}
	return l
}
