package geom

import "math"

// Ray is a line of sight, ends included. All its arithmetic is relative to From,
// so moving a scene changes no result.
type Ray struct {
	From Point
	Run  Vec
}

func (r Ray) relative(p Point) Vec {
	dx, dy := r.From.To(p)
	return Vec{float64(dx), float64(dy), float64(p.Z) - float64(r.From.Z)}
}

// Bounds returns ground that holds the whole ray.
func (r Ray) Bounds() Rect {
	return Around(r.From, 1).Union(Around(r.From.Offset(int64(r.Run.X), int64(r.Run.Y)), 1))
}

// Crosses reports whether the ray touches an infinitely tall wall from a to b,
// and at what share of its length.
func (r Ray) Crosses(a, b Point) (share float64, touches bool) {
	p, q := r.relative(a), r.relative(b)
	wall := q.Sub(p)
	if d := r.Run.Wedge(wall); d != 0 {
		share, along := p.Wedge(wall)/d, p.Wedge(r.Run)/d
		return share, 0 <= share && share <= 1 && 0 <= along && along <= 1
	}
	// Parallel, so they touch only where they lie on one line and overlap.
	overlaps := func(run, p, q float64) bool { return min(p, q) <= max(run, 0) && max(p, q) >= min(run, 0) }
	return 0, p.Wedge(r.Run) == 0 && p.Wedge(q) == 0 && overlaps(r.Run.X, p.X, q.X) && overlaps(r.Run.Y, p.Y, q.Y)
}

// Hits reports whether the ray touches a solid that stands at base, and at about
// what share of its length.
func (r Ray) Hits(base Point, s Shape) (share float64, touches bool) {
	return s.Meets(r.relative(base).Scale(-1), r.Run)
}

// Meets is Ray.Hits for a line that starts at an offset from the shape's base.
func (s Shape) Meets(from, run Vec) (share float64, touches bool) {
	r, at, radius := Ray{Run: run}, from.Scale(-1), float64(s.RadiusCm)
	switch s.Kind {
	case Cube:
		return r.hitsCube(at, s)
	case Sphere, Capsule:
		return r.nearsAxis(at, at.Z+radius, at.Z+float64(s.TopCm())-radius, radius)
	default:
		return 0, false
	}
}

func (r Ray) hitsCube(base Vec, s Shape) (share float64, touches bool) {
	f := s.Footprint()
	x, y := turn(-base.X, -base.Y, -f.sin, f.cos)
	dx, dy := turn(r.Run.X, r.Run.Y, -f.sin, f.cos)
	halfZ := float64(s.SizeCm[2]) / 2
	in, out := 0.0, 1.0
	for _, axis := range [3][3]float64{{x, dx, f.halfX}, {y, dy, f.halfY}, {-base.Z - halfZ, r.Run.Z, halfZ}} {
		if start, run, half := axis[0], axis[1], axis[2]; run != 0 {
			a, b := (-half-start)/run, (half-start)/run
			in, out = max(in, min(a, b)), min(out, max(a, b))
		} else if math.Abs(start) > half {
			return 0, false
		}
	}
	return in, in <= out
}

// nearsAxis reports whether the ray comes within radius of an upright segment.
// Its nearest point is the nearest to the axis's line, or to one of its ends.
func (r Ray) nearsAxis(at Vec, low, high, radius float64) (share float64, touches bool) {
	flat := Vec{X: r.Run.X, Y: r.Run.Y}
	for _, try := range [3][2]Vec{{at, flat}, {{at.X, at.Y, low}, r.Run}, {{at.X, at.Y, high}, r.Run}} {
		share = min(max(try[0].Dot(try[1])/max(try[1].Dot(try[1]), 1e-9), 0), 1)
		p := r.Run.Scale(share)
		if gap := p.Sub(Vec{at.X, at.Y, min(max(p.Z, low), high)}); gap.Dot(gap) <= float64(radius*radius) {
			return share, true
		}
	}
	return 0, false
}

// Tangents returns where lines from a point graze the footprint, as offsets from
// its centre. From inside it, both are that point itself.
func (f Footprint) Tangents(dxCm, dyCm int64) (left, right Vec) {
	from := Vec{X: float64(dxCm), Y: float64(dyCm)}
	if f.DistanceCm(dxCm, dyCm) == 0 {
		return from, from
	}
	if !f.box {
		r, d2 := float64(f.extentCm), from.Dot(from)
		along, across := float64(r*r)/d2, float64(r*math.Sqrt(d2-float64(r*r)))/d2
		left.X, left.Y = turn(from.X, from.Y, -across, along)
		right.X, right.Y = turn(from.X, from.Y, across, along)
		return left, right
	}
	for i, c := range f.Corners() {
		corner := Vec{X: c[0], Y: c[1]}
		if i == 0 || left.Sub(from).Wedge(corner.Sub(from)) > 0 {
			left = corner
		}
		if i == 0 || right.Sub(from).Wedge(corner.Sub(from)) < 0 {
			right = corner
		}
	}
	return left, right
}
