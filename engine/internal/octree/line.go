package octree

import (
	"math"

	"aoiviz/engine/geom"
)

// Line is a segment, ready to be held against many boxes.
type Line struct{ middle, half, reach geom.Vec }

// Along returns a test for Walk: whether a line comes near a box.
func Along(from, run geom.Vec) Line {
	return Line{
		middle: from.Add(run.Scale(0.5)), half: run.Scale(0.5),
		reach: geom.Vec{X: math.Abs(run.X) / 2, Y: math.Abs(run.Y) / 2, Z: math.Abs(run.Z) / 2},
	}
}

// Nears never misses a box that the line touches. Its margin is far above any
// rounding, so it does not matter which products the CPU fuses.
func (l *Line) Nears(b *geom.Box) bool {
	const margin = 0.01
	ex := (b.Max.X-b.Min.X)/2 + margin
	ey := (b.Max.Y-b.Min.Y)/2 + margin
	ez := (b.Max.Z-b.Min.Z)/2 + margin
	x := l.middle.X - (b.Max.X+b.Min.X)/2
	y := l.middle.Y - (b.Max.Y+b.Min.Y)/2
	z := l.middle.Z - (b.Max.Z+b.Min.Z)/2
	h, r := &l.half, &l.reach
	return math.Abs(x) <= ex+r.X && math.Abs(y) <= ey+r.Y && math.Abs(z) <= ez+r.Z &&
		math.Abs(x*h.Y-y*h.X) <= ex*r.Y+ey*r.X &&
		math.Abs(y*h.Z-z*h.Y) <= ey*r.Z+ez*r.Y &&
		math.Abs(z*h.X-x*h.Z) <= ez*r.X+ex*r.Z
}
