package octree

import (
	"math"

	"aoiviz/engine/geom"
)

// Segment is a line segment that is prepared for tests against many boxes.
type Segment struct{ middle, half, reach geom.Vec }

// NewSegment returns the Segment that starts at from and ends at from + run.
func NewSegment(from, run geom.Vec) Segment {
	return Segment{
		middle: from.Add(run.Scale(0.5)), half: run.Scale(0.5),
		reach: geom.Vec{X: math.Abs(run.X) / 2, Y: math.Abs(run.Y) / 2, Z: math.Abs(run.Z) / 2},
	}
}

// MayTouch is a conservative separating axis test, for use with Walk: it is true for every box
// that the segment touches. Its margin is much larger than any rounding error, so fused
// multiply-add cannot cause a miss.
func (s *Segment) MayTouch(b *geom.Box) bool {
	const margin = 0.01
	ex := (b.Max.X-b.Min.X)/2 + margin
	ey := (b.Max.Y-b.Min.Y)/2 + margin
	ez := (b.Max.Z-b.Min.Z)/2 + margin
	x := s.middle.X - (b.Max.X+b.Min.X)/2
	y := s.middle.Y - (b.Max.Y+b.Min.Y)/2
	z := s.middle.Z - (b.Max.Z+b.Min.Z)/2
	h, r := &s.half, &s.reach
	return math.Abs(x) <= ex+r.X && math.Abs(y) <= ey+r.Y && math.Abs(z) <= ez+r.Z &&
		math.Abs(x*h.Y-y*h.X) <= ex*r.Y+ey*r.X &&
		math.Abs(y*h.Z-z*h.Y) <= ey*r.Z+ez*r.Y &&
		math.Abs(z*h.X-x*h.Z) <= ez*r.X+ex*r.Z
}
