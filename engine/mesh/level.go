package mesh

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/internal/slope"
)

// Level is a Mesh whose faces are classified as floors and walls, with an octree for each class.
// It must not be changed, and goroutines may share it.
type Level struct {
	*Mesh
	Bounds geom.Box // of every face

	slopeDeg float64
	trees    [2]octree.Tree // by Surface
}

// Surface says whether a face can be walked on.
type Surface uint8

// The surfaces. Faces have two sides, so a flat ceiling is a Floor.
const (
	Floor Surface = iota
	Wall
)

// Level classifies the faces, given the steepest walkable slope. The last result is cached, so
// asking again for the same slope costs nothing. A nil Mesh gives a nil Level, whose methods must
// not be called. Level panics if a Face refers to a vertex that does not exist.
func (m *Mesh) Level(slopeDeg float64) *Level {
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.level == nil || m.level.slopeDeg != slopeDeg {
		m.level = m.buildLevel(slopeDeg)
	}
	return m.level
}

func (m *Mesh) buildLevel(slopeDeg float64) *Level {
	l, minNormalZ := &Level{Mesh: m, slopeDeg: slopeDeg}, slope.MinNormalZ(slopeDeg)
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
		case math.Abs(normal.Z) >= minNormalZ:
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
