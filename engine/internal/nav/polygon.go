package nav

import (
	"math"

	"aoiviz/engine/geom"
)

// polygon is a flat convex polygon. Seen from above it may have no area, as a wall has none.
type polygon []geom.Vec

// clip appends to dst the part of p where the dot product with axis is at least limit. This is one
// step of the Sutherland–Hodgman algorithm.
func (p polygon) clip(dst polygon, axis geom.Vec, limit float64) polygon {
	if len(p) == 0 {
		return dst
	}
	a := p[len(p)-1]
	aInside := a.Dot(axis) - limit
	for _, b := range p {
		bInside := b.Dot(axis) - limit
		if (aInside >= 0) != (bInside >= 0) {
			dst = append(dst, lerp(a, b, aInside/(aInside-bInside)))
		}
		if bInside >= 0 {
			dst = append(dst, b)
		}
		a, aInside = b, bInside
	}
	return dst
}

// between appends to dst the part of p where the dot product with axis is from low to high.
func (p polygon) between(dst polygon, axis geom.Vec, low, high float64) polygon {
	var buffer [8]geom.Vec
	return p.clip(buffer[:0], axis, low).clip(dst, axis.Scale(-1), -high)
}

// area returns the area of p, seen from above.
func (p polygon) area() float64 {
	twice := 0.0
	for i := 2; i < len(p); i++ {
		twice += p[i-1].Sub(p[0]).Wedge(p[i].Sub(p[0]))
	}
	return math.Abs(twice) / 2
}

// nearest returns the point of p that is nearest to at, seen from above. The result's Z is that of at.
func (p polygon) nearest(at geom.Vec) geom.Vec {
	if len(p) == 2 {
		return nearestOnSegment(p[0], p[1], at)
	}
	var best geom.Vec
	least, left, right := math.Inf(1), 0, 0
	for i, a := range p {
		b := p.after(i)
		if side := b.Sub(a).Wedge(at.Sub(a)); side > epsilon {
			left++
		} else if side < -epsilon {
			right++
		}
		point := nearestOnSegment(a, b, at)
		if offset := point.Sub(at); offset.Dot(offset) < least {
			best, least = point, offset.Dot(offset)
		}
	}
	if inside := (left == 0) != (right == 0); inside && p.area() > epsilon {
		return at
	}
	return best
}

// distance returns the distance from p to the segment from a to b, seen from above.
func (p polygon) distance(a, b geom.Vec) float64 {
	least := min(squaredDistance(a, p.nearest(a)), squaredDistance(b, p.nearest(b)))
	for i, c := range p {
		if segmentsCross(a, b, c, p.after(i)) {
			return 0
		}
		least = min(least, squaredDistance(c, nearestOnSegment(a, b, c)))
	}
	return math.Sqrt(least)
}

// after returns the corner that follows the corner at an index.
func (p polygon) after(i int) geom.Vec {
	if i+1 == len(p) {
		return p[0]
	}
	return p[i+1]
}

// simplified reduces a vertical polygon to the segment that is seen from above, which is cheaper to test.
// It returns any other polygon as it is.
func (p polygon) simplified() polygon {
	if len(p) < 3 || p.area() > epsilon {
		return p
	}
	for i := range 2 { // the corner that is furthest from any corner is an end
		far := i
		for j := i + 1; j < len(p); j++ {
			if squaredDistance(p[j], p[1-i]) > squaredDistance(p[far], p[1-i]) {
				far = j
			}
		}
		p[i], p[far] = p[far], p[i]
	}
	return p[:2]
}

// epsilon is a length or an area that is too small to matter, but larger than a rounding error.
const epsilon = 1e-4

var axisX, axisY, axisZ = geom.Vec{X: 1}, geom.Vec{Y: 1}, geom.Vec{Z: 1}

// segmentsCross reports whether the segment from a to b crosses the segment from c to d, seen from above.
func segmentsCross(a, b, c, d geom.Vec) bool {
	ab, cd := b.Sub(a), d.Sub(c)
	return (ab.Wedge(c.Sub(a)) > 0) != (ab.Wedge(d.Sub(a)) > 0) && (cd.Wedge(a.Sub(c)) > 0) != (cd.Wedge(b.Sub(c)) > 0)
}

// nearestOnSegment is like polygon.nearest, for the segment from a to b.
func nearestOnSegment(a, b, at geom.Vec) geom.Vec {
	run := b.Sub(a).Flat()
	if along, squared := at.Sub(a).Dot(run), run.Dot(run); along >= squared {
		a = b
	} else if along > 0 {
		a = a.Add(run.Scale(along / squared))
	}
	a.Z = at.Z
	return a
}

func lerp(a, b geom.Vec, fraction float64) geom.Vec { return a.Add(b.Sub(a).Scale(fraction)) }

// groundDistance returns the distance between two points, seen from above.
func groundDistance(a, b geom.Vec) float64 { return math.Sqrt(squaredDistance(a, b)) }

func squaredDistance(a, b geom.Vec) float64 {
	x, y := b.X-a.X, b.Y-a.Y
	return float64(x*x) + float64(y*y)
}

// perpendicular returns the horizontal unit vector that points to the left of v, or the zero Vec
// if v is vertical.
func perpendicular(v geom.Vec) geom.Vec { return geom.Vec{X: -v.Y, Y: v.X}.Unit() }
