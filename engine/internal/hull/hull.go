// Package hull measures the gaps between upright convex solids, and sweeps one
// against another.
//
// A gap comes with the unit normal of a plane that parts the two, pointing at
// the first. It is negative if they overlap: then it is how far to move along
// the normal to get out. Between round things it is their distance. Past the
// edge of a box it may be less, which errs on the safe side.
package hull

import (
	"math"

	"aoiviz/engine/geom"
)

// Hull is a core, swollen by a radius. The core is a point or a turned rectangle
// on the ground, drawn out from Low to High above the base.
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

// Wall returns the Hull of a wall with no thickness and no top, and its base.
func Wall(from, to geom.Vec) (Hull, geom.Vec) {
	const tall = 4 * geom.LimitCm
	run := to.Sub(from).Flat()
	h := Hull{Low: -tall, High: tall, box: run != geom.Vec{}, halfX: run.Len() / 2, sin: run.Unit().Y, cos: run.Unit().X}
	return h, from.Flat().Add(run.Scale(0.5))
}

// Trimmed returns h with its foot raised and its head lowered.
func (h Hull) Trimmed(cm float64) Hull {
	h.Low += cm
	h.High = max(h.High-cm, h.Low)
	return h
}

// Boxy reports whether h is a box.
func (h *Hull) Boxy() bool { return h.box }

// Bounds returns the smallest Box that holds h when it stands at base.
func (h *Hull) Bounds(base geom.Vec) (b geom.Box) {
	h.Cover(&b, base, geom.Vec{})
	return b
}

// Cover sets a Box to the Bounds swept along a move. A Box is too large for
// registers, so where it matters this is several times quicker than the two calls.
func (h *Hull) Cover(b *geom.Box, base, move geom.Vec) {
	x, y := h.Radius, h.Radius
	if h.box {
		x, y = h.reach(geom.Vec{X: 1}), h.reach(geom.Vec{Y: 1})
	}
	back, forth := move.Parts()
	b.Min = base.Add(geom.Vec{X: -x, Y: -y, Z: h.Low - h.Radius}).Add(back)
	b.Max = base.Add(geom.Vec{X: x, Y: y, Z: h.High + h.Radius}).Add(forth)
}

// Inner returns the middle of h above its base, and the radius of the largest
// ball there that h holds.
func (h *Hull) Inner() (middle geom.Vec, radius float64) {
	radius = h.Radius
	if h.box {
		radius = min(h.halfX, h.halfY, (h.High-h.Low)/2)
	}
	return geom.Vec{Z: (h.Low + h.High) / 2}, radius
}

// reach is how far the core goes from its middle along a ground axis.
func (h *Hull) reach(axis geom.Vec) float64 {
	local := axis.Turned(-h.sin, h.cos)
	return float64(math.Abs(local.X)*h.halfX) + float64(math.Abs(local.Y)*h.halfY)
}

// Gap measures from b to h, whose base is at an offset from b's.
func (h *Hull) Gap(b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	gap, normal = cores(h, b, offset)
	switch above, up := storeys(h, b, offset); {
	case gap > 0 && above > 0 && (!h.box || !b.box):
		apart := normal.Scale(gap).Add(up.Scale(above))
		gap, normal = apart.Len(), apart.Unit()
	case above > gap:
		gap, normal = above, up
	}
	return gap - h.Radius - b.Radius, normal
}

// Aside is Gap for solids that may only move along the ground. If one is clear
// above the other, the gap is infinite.
func (h *Hull) Aside(b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	radius := h.Radius + b.Radius
	switch above, _ := storeys(h, b, offset); {
	case above >= radius:
		return math.Inf(1), geom.Vec{}
	case above > 0:
		radius = math.Sqrt(float64(radius*radius) - float64(above*above))
	}
	gap, normal = cores(h, b, offset)
	return gap - radius, normal
}

// Passes reports whether two round solids stay more than a margin apart, seen from above,
// through the whole of a move. It is far cheaper than a Sweep, and false for a box.
func (h *Hull) Passes(b *Hull, offset, move geom.Vec, margin float64) bool {
	reach := h.Radius + b.Radius + margin
	offset, move = offset.Flat(), move.Flat()
	start := offset.Dot(offset) - float64(reach*reach)
	towards := -offset.Dot(move)
	run := move.Dot(move)
	if h.box || b.box || start <= 0 {
		return false
	}
	return towards <= 0 || // they part
		float64(start*run) > float64(towards*towards) || // the whole line goes by
		towards >= run && start+run > 2*towards // the move ends short
}

// storeys is the gap between two cores in height alone.
func storeys(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	above, below := a.Low+offset.Z-b.High, b.Low-a.High-offset.Z
	if above >= below {
		return above, geom.Vec{Z: 1}
	}
	return below, geom.Vec{Z: -1}
}

// cores is the gap between two cores on the ground.
func cores(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	offset = offset.Flat()
	switch {
	case a.box && b.box:
		return rectangles(a, b, offset)
	case b.box:
		return b.toPoint(offset)
	case a.box:
		gap, normal = a.toPoint(offset.Scale(-1))
		return gap, normal.Scale(-1)
	}
	gap = offset.Len()
	if gap == 0 {
		return 0, geom.Vec{X: 1}
	}
	return gap, offset.Scale(1 / gap)
}

func (h *Hull) toPoint(p geom.Vec) (gap float64, normal geom.Vec) {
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

// rectangles tries the four axes that could part them.
func rectangles(a, b *Hull, offset geom.Vec) (gap float64, normal geom.Vec) {
	gap = math.Inf(-1)
	lean := 0.0
	for _, axis := range [4]geom.Vec{{X: b.cos, Y: b.sin}, {X: -b.sin, Y: b.cos}, {X: a.cos, Y: a.sin}, {X: -a.sin, Y: a.cos}} {
		along := offset.Dot(axis)
		if g := math.Abs(along) - (a.reach(axis) + b.reach(axis)); g > gap {
			gap, normal, lean = g, axis, along
		}
	}
	return gap, normal.Scale(math.Copysign(1, lean))
}
