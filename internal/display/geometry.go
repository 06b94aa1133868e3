package display

import "math"

// Vec is a point or an offset on the screen. Y runs down.
type Vec struct{ X, Y float64 }

// V returns a Vec.
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec) Unit() Vec { return v.Mul(1 / max(v.Len(), 1e-12)) }

// DistanceToSegment returns the distance from v to the segment from a to b.
func (v Vec) DistanceToSegment(a, b Vec) float64 {
	offset, along := v.Sub(a), b.Sub(a).Unit()
	return offset.Sub(along.Mul(min(max(offset.X*along.X+offset.Y*along.Y, 0), b.Sub(a).Len()))).Len()
}

// Perpendicular returns v rotated by a right angle.
func (v Vec) Perpendicular() Vec { return Vec{v.Y, -v.X} }

// Rect is a rectangle on the screen. It includes Min, but not Max.
type Rect struct{ Min, Max Vec }

// R returns the Rect with a corner and a size.
func R(x, y, width, height float64) Rect { return Rect{Vec{x, y}, Vec{x + width, y + height}} }

// Around returns the square that is centred on v, with sides of twice radius.
func Around(v Vec, radius float64) Rect { return Rect{v, v}.Inset(-radius) }

// Bounds returns the bounding box of one or more points.
func Bounds(points []Vec) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points {
		r.Min = Vec{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}
		r.Max = Vec{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}
	}
	return r
}

// Width returns the extent in X.
func (r Rect) Width() float64 { return r.Max.X - r.Min.X }

// Height returns the extent in Y.
func (r Rect) Height() float64 { return r.Max.Y - r.Min.Y }

// Centre returns the middle.
func (r Rect) Centre() Vec { return r.Min.Add(r.Max).Mul(0.5) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Width() <= 0 || r.Height() <= 0 }

// Area returns the area, which is 0 if r is Empty.
func (r Rect) Area() float64 { return max(r.Width(), 0) * max(r.Height(), 0) }

// Inset returns r with each edge moved in.
func (r Rect) Inset(by float64) Rect { return Rect{r.Min.Add(Vec{by, by}), r.Max.Sub(Vec{by, by})} }

// Contains reports whether v is in r.
func (r Rect) Contains(v Vec) bool {
	return r.Min.X <= v.X && v.X < r.Max.X && r.Min.Y <= v.Y && v.Y < r.Max.Y
}

// Intersect returns what r and s have in common, which may be Empty.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Vec{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Vec{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}}
}

// Clamp returns the point of r that is nearest to v.
func (r Rect) Clamp(v Vec) Vec {
	return Vec{max(min(v.X, r.Max.X), r.Min.X), max(min(v.Y, r.Max.Y), r.Min.Y)}
}

// ClipLine returns the range of t for which start + t × along is in r, where t runs from 0 to
// limit.
func (r Rect) ClipLine(start, along Vec, limit float64) (from, to float64, meets bool) {
	to = limit
	for _, axis := range [2][4]float64{{start.X, along.X, r.Min.X, r.Max.X}, {start.Y, along.Y, r.Min.Y, r.Max.Y}} {
		at, speed, lo, hi := axis[0], axis[1], axis[2], axis[3]
		if speed != 0 {
			t0, t1 := (lo-at)/speed, (hi-at)/speed
			from, to = max(from, min(t0, t1)), min(to, max(t0, t1))
		} else if at < lo || at > hi {
			return 0, 0, false
		}
	}
	return from, to, from < to
}

// Corners returns the corners, clockwise from Min.
func (r Rect) Corners() []Vec { return []Vec{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} }

// CutTop removes a strip from the top of r, and returns the strip.
func (r *Rect) CutTop(height float64) Rect {
	strip := R(r.Min.X, r.Min.Y, r.Width(), height)
	r.Min.Y += height
	return strip
}

// CutBottom removes a strip from the bottom of r, and returns the strip.
func (r *Rect) CutBottom(height float64) Rect {
	r.Max.Y -= height
	return R(r.Min.X, r.Max.Y, r.Width(), height)
}

// CutLeft removes a strip from the left of r, and returns the strip.
func (r *Rect) CutLeft(width float64) Rect {
	strip := R(r.Min.X, r.Min.Y, width, r.Height())
	r.Min.X += width
	return strip
}

// CutRight removes a strip from the right of r, and returns the strip.
func (r *Rect) CutRight(width float64) Rect {
	r.Max.X -= width
	return R(r.Max.X, r.Min.Y, width, r.Height())
}
