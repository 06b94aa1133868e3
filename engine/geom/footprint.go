package geom

import "math"

// Footprint is the ground that a Shape covers: a disc or a rotated rectangle. Its methods take
// points as offsets from its centre. The zero Footprint is a point.
type Footprint struct {
	extentCm     int32
	box          bool
	halfX, halfY float64
	sin, cos     float64
}

// Footprint returns the ground that s covers.
func (s Shape) Footprint() Footprint {
	if s.Kind != Cube {
		return Footprint{extentCm: s.RadiusCm}
	}
	f := Footprint{box: true, halfX: float64(s.SizeCm[0]) / 2, halfY: float64(s.SizeCm[1]) / 2}
	f.sin, f.cos = SinCos(s.YawDeg)
	f.extentCm = int32(math.Ceil(hypot(f.halfX, f.halfY)))
	return f
}

// ExtentCm is the bounding radius.
func (f Footprint) ExtentCm() int32 { return f.extentCm }

// Round reports whether the footprint fills its bounding circle.
func (f Footprint) Round() bool { return !f.box }

// Within reports whether a point is at most radiusCm from the footprint. For
// round footprints it is exact.
func (f Footprint) Within(dxCm, dyCm int64, radiusCm int32) bool {
	if f.box {
		return f.DistanceCm(dxCm, dyCm) <= float64(radiusCm)
	}
	reach := int64(radiusCm) + int64(f.extentCm)
	return dxCm*dxCm+dyCm*dyCm <= reach*reach
}

// DistanceCm returns how far a point is from the footprint: 0 if inside.
func (f Footprint) DistanceCm(dxCm, dyCm int64) float64 {
	x, y := float64(dxCm), float64(dyCm)
	if !f.box {
		return max(hypot(x, y)-float64(f.extentCm), 0)
	}
	u, v := rotate(x, y, -f.sin, f.cos)
	return hypot(max(math.Abs(u)-f.halfX, 0), max(math.Abs(v)-f.halfY, 0))
}

// Nearest returns the point of the footprint that is nearest to a given point.
func (f Footprint) Nearest(dxCm, dyCm int64) (xCm, yCm float64) {
	x, y := float64(dxCm), float64(dyCm)
	if f.box {
		u, v := rotate(x, y, -f.sin, f.cos)
		return rotate(min(max(u, -f.halfX), f.halfX), min(max(v, -f.halfY), f.halfY), f.sin, f.cos)
	}
	if d, r := hypot(x, y), float64(f.extentCm); d > r {
		return x * r / d, y * r / d
	}
	return x, y
}

// Corners returns the corners, anticlockwise, of a footprint that is not Round.
func (f Footprint) Corners() (cornersCm [4][2]float64) {
	for i, sign := range [4][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		cornersCm[i][0], cornersCm[i][1] = rotate(sign[0]*f.halfX, sign[1]*f.halfY, f.sin, f.cos)
	}
	return cornersCm
}

func rotate(x, y, sin, cos float64) (u, v float64) {
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}

// hypot is the length of a ground vector. Unlike [math.Hypot], it is the same on every CPU.
func hypot(x, y float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y))
}

// Tangents returns where the two tangent lines from a point touch the footprint, as offsets from
// its centre. If the point is inside the footprint, both results are the point itself.
func (f Footprint) Tangents(dxCm, dyCm int64) (left, right Vec) {
	from := Vec{X: float64(dxCm), Y: float64(dyCm)}
	if f.DistanceCm(dxCm, dyCm) == 0 {
		return from, from
	}
	if !f.box {
		r, d2 := float64(f.extentCm), from.Dot(from)
		along, across := float64(r*r)/d2, float64(r*math.Sqrt(d2-float64(r*r)))/d2
		left.X, left.Y = rotate(from.X, from.Y, -across, along)
		right.X, right.Y = rotate(from.X, from.Y, across, along)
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
