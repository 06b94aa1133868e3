package hull

import (
	"math"

	"aoiviz/engine/geom"
)

// ToTriangle returns the gap from a triangle to h standing at base. Face is the triangle's unit
// normal.
func (h *Hull) ToTriangle(base geom.Vec, t *geom.Triangle, face geom.Vec) (gap float64, normal geom.Vec) {
	near := geom.Triangle{t[0].Sub(base), t[1].Sub(base), t[2].Sub(base)}
	if h.box {
		return h.boxGap(&near, face)
	}
	gap, normal = h.axisGap(&near, face)
	return gap - h.Radius, normal
}

// ToPlane returns the gap from the infinite plane of a triangle. The result is never more than
// that of ToTriangle, and is much cheaper to compute.
func (h *Hull) ToPlane(base geom.Vec, t *geom.Triangle, face geom.Vec) (gap float64, normal geom.Vec) {
	base.Z += (h.Low + h.High) / 2
	side, reach := base.Sub(t[0]).Dot(face), h.Radius+float64(math.Abs(face.Z)*(h.High-h.Low))/2
	if h.box {
		reach += h.extentAlong(face)
	}
	return math.Abs(side) - reach, face.Scale(math.Copysign(1, side))
}

// axisGap returns the gap from a triangle to the vertical segment that is the core of a round
// Hull.
func (h *Hull) axisGap(t *geom.Triangle, face geom.Vec) (gap float64, normal geom.Vec) {
	up := face
	if up.Z < 0 {
		up = up.Scale(-1)
	}
	bottom, top := geom.Vec{Z: h.Low}, geom.Vec{Z: h.High}
	switch low, high := bottom.Sub(t[0]).Dot(up), top.Sub(t[0]).Dot(up); {
	case low >= 0:
		if projectsInside(t, face, bottom) {
			return low, up
		}
	case high <= 0:
		if projectsInside(t, face, top) {
			return -high, up.Scale(-1)
		}
	case projectsInside(t, face, geom.Vec{Z: h.Low - low/up.Z}):
		return low, up // the segment crosses the triangle, so push it out upwards
	}

	var nearest geom.Vec
	for i, a := range t {
		if apart := h.edgeToAxis(a, t[(i+1)%3].Sub(a)); i == 0 || apart.Dot(apart) < nearest.Dot(nearest) {
			nearest = apart
		}
	}
	gap = nearest.Len()
	if gap < 1e-9 {
		return 0, up
	}
	return gap, nearest.Scale(1 / gap)
}

// projectsInside reports whether the projection of a point onto a triangle's plane is in the
// triangle.
func projectsInside(t *geom.Triangle, face, p geom.Vec) bool {
	for i, a := range t {
		if t[(i+1)%3].Sub(a).Cross(p.Sub(a)).Dot(face) < 0 {
			return false
		}
	}
	return true
}

// edgeToAxis returns the shortest vector from an edge to the core.
func (h *Hull) edgeToAxis(start, run geom.Vec) geom.Vec {
	nearest := func(towards, along geom.Vec) geom.Vec {
		return start.Add(run.Scale(min(max(towards.Sub(start).Dot(along)/max(along.Dot(along), 1e-18), 0), 1)))
	}
	p := nearest(geom.Vec{}, run.Flat())
	if z := min(max(p.Z, h.Low), h.High); z != p.Z {
		p = nearest(geom.Vec{Z: z}, run)
	}
	return geom.Vec{Z: min(max(p.Z, h.Low), h.High)}.Sub(p)
}

// boxGap is the separating axis test for a box and a triangle, which have thirteen axes.
func (h *Hull) boxGap(t *geom.Triangle, face geom.Vec) (gap float64, normal geom.Vec) {
	middle, halfZ := geom.Vec{Z: (h.Low + h.High) / 2}, (h.High-h.Low)/2
	for i := range t {
		t[i] = t[i].Sub(middle).Turned(-h.sin, h.cos)
	}
	gap = math.Inf(-1)
	try := func(axis geom.Vec) {
		const tie = 1e-7 // a tie goes to the earlier axis, and the face normals come first
		length := axis.Len()
		if length < 1e-6 {
			return
		}
		a, b, c := t[0].Dot(axis), t[1].Dot(axis), t[2].Dot(axis)
		unsigned := geom.Vec{X: math.Abs(axis.X), Y: math.Abs(axis.Y), Z: math.Abs(axis.Z)}
		reach := unsigned.Dot(geom.Vec{X: h.halfX, Y: h.halfY, Z: halfZ})
		if g := (-reach - max(a, b, c)) / length; g > gap+tie {
			gap, normal = g, axis.Scale(1/length)
		}
		if g := (min(a, b, c) - reach) / length; g > gap+tie {
			gap, normal = g, axis.Scale(-1/length)
		}
	}
	try(face.Scale(math.Copysign(1, face.Z)).Turned(-h.sin, h.cos))
	own := [3]geom.Vec{{Z: 1}, {X: 1}, {Y: 1}}
	for _, axis := range own {
		try(axis)
	}
	for i, a := range t {
		for _, axis := range own {
			try(axis.Cross(t[(i+1)%3].Sub(a)))
		}
	}
	return gap, normal.Turned(h.sin, h.cos)
}
