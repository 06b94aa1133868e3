package geom

import "math"

// Triangle is three corners. It is solid from both sides.
type Triangle [3]Vec

// Normal points to the side from which the corners run anticlockwise. Its length
// is twice the area.
func (t *Triangle) Normal() Vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// Bounds returns the smallest Box that holds t.
func (t *Triangle) Bounds() Box { return Box{t[0], t[0]}.With(t[1]).With(t[2]) }

// Meets reports whether a segment touches t, and at what fraction of its length. A segment that
// lies in t's plane does not touch t. The method is the Möller–Trumbore algorithm.
func (t *Triangle) Meets(from, run Vec) (share float64, touches bool) {
	const epsilon = 1e-9 // so that no segment slips between two triangles that share an edge
	ab, ac, start := t[1].Sub(t[0]), t[2].Sub(t[0]), from.Sub(t[0])
	across := run.Cross(ac)
	volume := ab.Dot(across)
	if math.Abs(volume) < epsilon {
		return 0, false
	}
	u := start.Dot(across) / volume
	if u < -epsilon || u > 1+epsilon {
		return 0, false
	}
	across = start.Cross(ab)
	v, share := run.Dot(across)/volume, ac.Dot(across)/volume
	return share, v >= -epsilon && u+v <= 1+epsilon && 0 <= share && share <= 1
}
