package geom

import (
	"math"

	"aoiviz/engine/internal/branchless"
)

// Vec is an offset in centimetres, or a position that is more precise than a Point.
type Vec struct{ X, Y, Z float64 }

// Vec returns p's offset from the origin.
func (p Point) Vec() Vec { return Vec{float64(p.X), float64(p.Y), float64(p.Z)} }

// Point rounds v to whole centimetres, clamped to ±LimitCm.
func (v Vec) Point() Point { return Point{roundCm(v.X), roundCm(v.Y), roundCm(v.Z)} }

func roundCm(cm float64) int32 {
	if math.Abs(cm) > LimitCm {
		cm = math.Copysign(LimitCm, cm)
	}
	return int32(branchless.Round(cm))
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), v.Wedge(w)}
}

// Wedge returns the 2D cross product, which is the Z of Cross. It is positive if w is to the left
// of v, seen from above.
func (v Vec) Wedge(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1, or the zero Vec if v has length 0.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return Vec{v.X / length, v.Y / length, v.Z / length}
	}
	return Vec{}
}

// Parts splits v into its negative and positive components, exactly and with no branch.
func (v Vec) Parts() (negative, positive Vec) {
	x := float64((v.X + math.Abs(v.X)) / 2)
	y := float64((v.Y + math.Abs(v.Y)) / 2)
	z := float64((v.Z + math.Abs(v.Z)) / 2)
	return Vec{v.X - x, v.Y - y, v.Z - z}, Vec{x, y, z}
}

// Flat returns the horizontal part of v.
func (v Vec) Flat() Vec { return Vec{X: v.X, Y: v.Y} }

// Turned returns v rotated anticlockwise about Z, by the angle with this sine and cosine.
func (v Vec) Turned(sin, cos float64) Vec {
	v.X, v.Y = rotate(v.X, v.Y, sin, cos)
	return v
}
