package nav

import (
	"math"

	"aoiviz/engine/geom"
)

// footprint is a pawn seen from above: a disc, or a rectangle that does not turn as it moves.
type footprint struct {
	inner, outer float64 // the radii of the inscribed and the circumscribed circle

	isBox        bool
	axes         [2]geom.Vec
	halfX, halfY float64
}

func newFootprint(s geom.Shape) footprint {
	if s.Kind != geom.Cube {
		return footprint{inner: float64(s.RadiusCm), outer: float64(s.RadiusCm)}
	}
	sin, cos := geom.SinCos(s.YawDeg)
	halfX, halfY := float64(s.SizeCm[0])/2, float64(s.SizeCm[1])/2
	return footprint{
		inner: min(halfX, halfY), outer: geom.Vec{X: halfX, Y: halfY}.Len(),
		isBox: true, axes: [2]geom.Vec{{X: cos, Y: sin}, {X: -sin, Y: cos}}, halfX: halfX, halfY: halfY,
	}
}

// gap returns the gap between a polygon and the footprint at a position, and the direction in which
// the footprint must move to widen the gap. The gap is negative if the two overlap.
func (f *footprint) gap(p polygon, at geom.Vec) (float64, geom.Vec) {
	if f.isBox {
		return f.boxGap(p, at, at)
	}
	away := at.Sub(p.nearest(at))
	if distance := away.Len(); distance > epsilon {
		return distance - f.outer, away.Unit()
	}
	if side := perpendicular(p[len(p)/2].Sub(p[0])); side != (geom.Vec{}) {
		return -f.outer, side
	}
	return -f.outer, axisX
}

// sweptGap returns the least gap while the footprint moves from a to b.
func (f *footprint) sweptGap(p polygon, a, b geom.Vec) float64 {
	if f.isBox {
		gap, _ := f.boxGap(p, a, b)
		return gap
	}
	return p.distance(a, b) - f.outer
}

// boxGap is the separating axis test for a polygon and a rectangle that moves from a to b.
func (f *footprint) boxGap(p polygon, a, b geom.Vec) (gap float64, away geom.Vec) {
	gap = math.Inf(-1)
	try := func(axis geom.Vec) {
		if axis == (geom.Vec{}) {
			return
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, corner := range p {
			along := corner.Sub(a).Dot(axis)
			low, high = min(low, along), max(high, along)
		}
		reach := float64(math.Abs(axis.Dot(f.axes[0]))*f.halfX) + float64(math.Abs(axis.Dot(f.axes[1]))*f.halfY)
		moved := b.Sub(a).Dot(axis)
		if g := low - max(moved, 0) - reach; g > gap {
			gap, away = g, axis.Scale(-1)
		}
		if g := min(moved, 0) - high - reach; g > gap {
			gap, away = g, axis
		}
	}
	try(f.axes[0])
	try(f.axes[1])
	try(perpendicular(b.Sub(a)))
	for i, corner := range p {
		try(perpendicular(p.after(i).Sub(corner)))
	}
	return gap, away
}
