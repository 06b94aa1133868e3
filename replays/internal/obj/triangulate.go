package obj

import (
	"slices"

	"aoiviz/engine/geom"
)

// triangulate splits a polygon into triangles that cover it exactly, by ear clipping.
// The polygon may be concave, and may touch itself, as a polygon with a hole does.
// The slice corners is overwritten.
func triangulate(vertices []geom.Vec, corners []int32, emit func(a, b, c int32)) {
	var normal geom.Vec
	for i := 2; i < len(corners); i++ {
		t := geom.Triangle{vertices[corners[0]], vertices[corners[i-1]], vertices[corners[i]]}
		normal = normal.Add(t.Normal())
	}
	turn := func(a, b, c geom.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	around := func(i int) (a, b, c int32) {
		n := len(corners)
		return corners[(i+n-1)%n], corners[i], corners[(i+1)%n]
	}
	isEar := func(i int) bool {
		ia, ib, ic := around(i)
		a, b, c := vertices[ia], vertices[ib], vertices[ic]
		if bend := turn(a, b, c); bend <= 0 {
			return bend == 0 && b.Sub(a).Dot(c.Sub(b)) <= 0 // a spike with no area
		}
		return !slices.ContainsFunc(corners, func(other int32) bool {
			p := vertices[other]
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		})
	}

	// A polygon that crosses itself may run out of ears. Its remaining corners are then
	// clipped with no test. The same happens when the budget of ear tests is spent,
	// which bounds the time that a pathological file can take.
	budget := 64 * len(corners)
	for i, misses := 1, 0; len(corners) > 3; i %= len(corners) {
		if budget--; misses < len(corners) && budget > 0 && !isEar(i) {
			i, misses = i+1, misses+1
			continue
		}
		emit(around(i))
		corners, misses = slices.Delete(corners, i, i+1), 0
	}
	emit(corners[0], corners[1], corners[2])
}
