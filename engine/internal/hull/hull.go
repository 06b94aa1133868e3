// Package hull measures the gaps between upright convex solids, and sweeps one solid against
// another.
//
// A gap is a signed distance. It comes with the unit normal of a separating plane, which points at
// the first solid. If the solids overlap, the gap is negative, and its size is how far to move
// along the normal to separate them. Between round solids the gap is the exact distance. Near the
// edge of a box it may be less than the distance, which is the safe direction for a sweep.
package hull

import (
	"math"

	"aoiviz/engine/geom"
)

// Hull is a core shape that is inflated by a radius. The core is a point or a rotated rectangle on
// the ground, extruded from Low to High above the base.
type Hull struct {
	Radius    float64
	Low, High float64

	box          bool
	halfX, halfY float64
	sin, cos     float64
}

// Of returns the Hull of a shape.
func Of(s geom.Shape) Hull {
	top := float64(s.TopCm())
	if s.Kind != geom.Cube {
		r := float64(s.RadiusCm)
		return Hull{Radius: r, Low: r, High: top - r}
	}
	h := Hull{High: top, box: true, halfX: float64(s.SizeCm[0]) / 2, halfY: float64(s.SizeCm[1]) / 2}
	h.sin, h.cos = geom.SinCos(s.YawDeg)
	return h
}

// Wall returns the Hull of a wall with no thickness and unlimited height, and the position of its
// base.
func Wall(from, to geom.Vec) (Hull, geom.Vec) {
	const tall = 4 * geom.LimitCm
	run := to.Sub(from).Flat()
	h := Hull{Low: -tall, High: tall, box: run != geom.Vec{}, halfX: run.Len() / 2, sin: run.Unit().Y, cos: run.Unit().X}
	return h, from.Flat().Add(run.Scale(0.5))
}

// Trimmed returns h with its bottom raised and its top lowered by cm.
func (h Hull) Trimmed(cm float64) Hull {
	h.Low += cm
	h.High = max(h.High-cm, h.Low)
	return h
}

// IsBox reports whether h is a box.
func (h *Hull) IsBox() bool { return h.box }

// Bounds returns the smallest Box that holds h when it stands at base.
func (h *Hull) Bounds(base geom.Vec) (b geom.Box) {
	h.SweptBounds(&b, base, geom.Vec{})
	return b
}

// SweptBounds sets b to the Bounds swept along a move. A Box is too large to pass in registers, so
// this is several times faster than Bounds followed by Box.Swept.
func (h *Hull) SweptBounds(b *geom.Box, base, move geom.Vec) {
	x, y := h.Radius, h.Radius
	if h.box {
		x, y = h.extentAlong(geom.Vec{X: 1}), h.extentAlong(geom.Vec{Y: 1})
	}
	back, forth := move.Parts()
	b.Min = base.Add(geom.Vec{X: -x, Y: -y, Z: h.Low - h.Radius}).Add(back)
	b.Max = base.Add(geom.Vec{X: x, Y: y, Z: h.High + h.Radius}).Add(forth)
}

// InnerSphere returns the centre of h relative to its base, and the radius of the largest sphere
// at that centre that fits in h.
func (h *Hull) InnerSphere() (middle geom.Vec, radius float64) {
	radius = h.Radius
	if h.box {
		radius = min(h.halfX, h.halfY, (h.High-h.Low)/2)
	}
	return geom.Vec{Z: (h.Low + h.High) / 2}, radius
}

// extentAlong returns the half-width of the core along a horizontal axis.
func (h *Hull) extentAlong(axis geom.Vec) float64 {
	local := axis.Turned(-h.sin, h.cos)
	return float64(math.Abs(local.X)*h.halfX) + float64(math.Abs(local.Y)*h.halfY)
}

// Gap returns the gap from b to h. The offset is from b's base to h's base.
func (h *Hull) Gap(b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	gap, normal = horizontalCoreGap(h, b, offset)
	switch above, up := verticalCoreGap(h, b, offset); {
	case gap > 0 && above > 0 && (!h.box || !b.box):
		apart := normal.Scale(gap).Add(up.Scale(above))
		gap, normal = apart.Len(), apart.Unit()
	case above > gap:
		gap, normal = above, up
	}
	return gap - h.Radius - b.Radius, normal
}

// HorizontalGap is Gap for solids that may only move horizontally. If one solid is entirely above
// the other, the gap is infinite.
func (h *Hull) HorizontalGap(b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	radius, sideBySide := h.HorizontalReach(b, offset.Z)
	if !sideBySide {
		return math.Inf(1), geom.Vec{}
	}
	gap, normal = horizontalCoreGap(h, b, offset)
	return gap - radius, normal
}

// HorizontalReach returns how far apart two cores are, seen from above, when their solids touch and
// h's base is z above b's. It reports false if one solid is entirely above the other.
func (h *Hull) HorizontalReach(b *Hull, z float64) (float64, bool) {
	radius := h.Radius + b.Radius
	above := max(h.Low+z-b.High, b.Low-h.High-z)
	if above > 0 {
		return math.Sqrt(float64(radius*radius) - float64(above*above)), above < radius
	}
	return radius, above < radius
}

// verticalCoreGap returns the gap between two cores along Z only.
func verticalCoreGap(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	above, below := a.Low+offset.Z-b.High, b.Low-a.High-offset.Z
	if above >= below {
		return above, geom.Vec{Z: 1}
	}
	return below, geom.Vec{Z: -1}
}

// horizontalCoreGap returns the gap between two cores, seen from above.
func horizontalCoreGap(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	offset = offset.Flat()
	switch {
	case a.box && b.box:
		return rectangleGap(a, b, offset)
	case b.box:
		return b.pointGap(offset)
	case a.box:
		gap, normal = a.pointGap(offset.Scale(-1))
		return gap, normal.Scale(-1)
	}
	gap = offset.Len()
	if gap == 0 {
		return 0, geom.Vec{X: 1}
	}
	return gap, offset.Scale(1 / gap)
}

func (h *Hull) pointGap(p geom.Vec) (gap float64, normal geom.Vec) {
	p = p.Turned(-h.sin, h.cos)
	x, y := math.Abs(p.X)-h.halfX, math.Abs(p.Y)-h.halfY
	switch {
	case x > 0 && y > 0:
		corner := geom.Vec{X: math.Copysign(x, p.X), Y: math.Copysign(y, p.Y)}
		gap, normal = corner.Len(), corner.Unit()
	case x > y:
		gap, normal = x, geom.Vec{X: math.Copysign(1, p.X)}
	default:
		gap, normal = y, geom.Vec{Y: math.Copysign(1, p.Y)}
	}
	return gap, normal.Turned(h.sin, h.cos)
}

// rectangleGap is the separating axis test for two rectangles, which have four axes.
func rectangleGap(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	gap = math.Inf(-1)
	side := 0.0
	for _, axis := range [4]geom.Vec{{X: b.cos, Y: b.sin}, {X: -b.sin, Y: b.cos}, {X: a.cos, Y: a.sin}, {X: -a.sin, Y: a.cos}} {
		along := offset.Dot(axis)
		if g := math.Abs(along) - (a.extentAlong(axis) + b.extentAlong(axis)); g > gap {
			gap, normal, side = g, axis, along
		}
	}
	return gap, normal.Scale(math.Copysign(1, side))
}
