// Package geom holds the engine's units and shapes.
//
// Positions are whole centimetres. X and Y span the ground and Z is up.
//
// Results are the same on every CPU. Go may fuse a*b+c into one rounding on
// some, so every product that feeds a sum is wrapped in float64().
package geom

import (
	"math"
	"strconv"
)

// LimitCm bounds every coordinate and length: 10,000 km. The squared distance
// between any two points then fits an int64.
const LimitCm = 1_000_000_000

// Point is a position in centimetres.
type Point struct{ X, Y, Z int32 }

// Rect is a part of the ground, edges included.
type Rect struct{ Min, Max Point }

// Union returns the smallest Rect that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Min: Point{X: min(r.Min.X, s.Min.X), Y: min(r.Min.Y, s.Min.Y)},
		Max: Point{X: max(r.Max.X, s.Max.X), Y: max(r.Max.Y, s.Max.Y)},
	}
}

// Centre returns the middle of r.
func (r Rect) Centre() Point {
	width, height := r.Min.To(r.Max)
	return r.Min.Offset(width/2, height/2)
}

// Around returns the square that reaches radiusCm from p.
func Around(p Point, radiusCm int32) Rect {
	r := int64(radiusCm)
	return Rect{Min: p.Offset(-r, -r), Max: p.Offset(r, r)}
}

// Offset moves p along the ground, stopping at the world's limit.
func (p Point) Offset(dxCm, dyCm int64) Point {
	p.X = int32(min(max(int64(p.X)+dxCm, -LimitCm), LimitCm))
	p.Y = int32(min(max(int64(p.Y)+dyCm, -LimitCm), LimitCm))
	return p
}

// To returns the ground offset from p to q.
func (p Point) To(q Point) (dxCm, dyCm int64) {
	return int64(q.X) - int64(p.X), int64(q.Y) - int64(p.Y)
}

// Cm rounds metres to centimetres, half away from zero. It reports false for
// NaN, infinity and anything past LimitCm.
func Cm(metres float64) (int32, bool) {
	// 1.005 is stored as 1.00499…; rounding off that noise first gives the 101
	// that was written.
	cm := math.Round(math.Round(metres*1e8) / 1e6)
	if !(math.Abs(cm) <= LimitCm) {
		return 0, false
	}
	return int32(cm), true
}

// Metres converts centimetres.
func Metres(cm int32) float64 { return float64(cm) / 100 }

// FormatMetres writes a length in metres, with no unit and no spare zeros.
func FormatMetres(cm int32) string {
	return strconv.FormatFloat(Metres(cm), 'f', -1, 64)
}

// Length returns the length of a ground vector.
func Length(x, y float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y))
}
