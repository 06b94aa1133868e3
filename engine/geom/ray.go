package geom

import "math"

// Ray is a line of sight: a segment that includes both its ends. All its arithmetic is relative to
// From, so moving a whole scene does not change any result.
type Ray struct {
	From Point
	Run  Vec // the vector from From to the end
}

func (r Ray) relative(p Point) Vec {
	dx, dy := r.From.To(p)
	return Vec{float64(dx), float64(dy), float64(p.Z) - float64(r.From.Z)}
}

// Crosses reports whether the ray touches an infinitely tall wall from a to b, and at what
// fraction of the ray's length.
func (r Ray) Crosses(a, b Point) (share float64, touches bool) {
	p, q := r.relative(a), r.relative(b)
	wall := q.Sub(p)
	if d := r.Run.Wedge(wall); d != 0 {
		share, along := p.Wedge(wall)/d, p.Wedge(r.Run)/d
		return share, 0 <= share && share <= 1 && 0 <= along && along <= 1
	}
	// Parallel, so they touch only where they lie on one line and overlap.
	overlaps := func(run, p, q float64) bool { return min(p, q) <= max(run, 0) && max(p, q) >= min(run, 0) }
	inLine := p.Wedge(r.Run) == 0 && p.Wedge(q) == 0
	return 0, inLine && overlaps(r.Run.X, p.X, q.X) && overlaps(r.Run.Y, p.Y, q.Y)
}

// Meets reports whether a segment touches the solid, and at approximately what fraction of its
// length. The segment's start is an offset from the shape's base. No segment touches a shape of
// kind NoShape.
func (s Shape) Meets(from, run Vec) (share float64, touches bool) {
	r, at, radius := Ray{Run: run}, from.Scale(-1), float64(s.RadiusCm)
	switch s.Kind {
	case Cube:
		return r.intersectsCube(at, s)
	case Sphere, Capsule:
		return r.nearAxis(at, at.Z+radius, at.Z+float64(s.TopCm())-radius, radius)
	default:
		return 0, false
	}
}

// intersectsCube uses the slab method, in the cube's own coordinates.
func (r Ray) intersectsCube(base Vec, s Shape) (share float64, touches bool) {
	f := s.Footprint()
	x, y := rotate(-base.X, -base.Y, -f.sin, f.cos)
	dx, dy := rotate(r.Run.X, r.Run.Y, -f.sin, f.cos)
	halfZ := float64(s.SizeCm[2]) / 2
	in, out := 0.0, 1.0
	type slab struct{ start, run, half float64 }
	for _, axis := range [3]slab{{x, dx, f.halfX}, {y, dy, f.halfY}, {-base.Z - halfZ, r.Run.Z, halfZ}} {
		if axis.run != 0 {
			a, b := (-axis.half-axis.start)/axis.run, (axis.half-axis.start)/axis.run
			in, out = max(in, min(a, b)), min(out, max(a, b))
		} else if math.Abs(axis.start) > axis.half {
			return 0, false
		}
	}
	return in, in <= out
}

// nearAxis reports whether the ray comes within radius of a vertical segment. The ray's closest
// point is the point that is closest to the segment's infinite line, or to one of its two ends.
func (r Ray) nearAxis(at Vec, low, high, radius float64) (share float64, touches bool) {
	flat := Vec{X: r.Run.X, Y: r.Run.Y}
	for _, try := range [3]struct{ to, along Vec }{{at, flat}, {Vec{at.X, at.Y, low}, r.Run}, {Vec{at.X, at.Y, high}, r.Run}} {
		share = min(max(try.to.Dot(try.along)/max(try.along.Dot(try.along), 1e-9), 0), 1)
		p := r.Run.Scale(share)
		if gap := p.Sub(Vec{at.X, at.Y, min(max(p.Z, low), high)}); gap.Dot(gap) <= float64(radius*radius) {
			return share, true
		}
	}
	return 0, false
}
