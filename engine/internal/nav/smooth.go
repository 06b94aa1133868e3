package nav

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
)

// pullString removes the points of a path that the pawn can skip by walking straight. To find how
// far the pawn can go from a point, it uses an exponential search. It reuses the path's memory.
func (c *collider) pullString(path []geom.Vec) []geom.Vec {
	pulled := path[:1]
	for from := 0; from < len(path)-1; {
		reached, blocked := from+1, len(path)
		for stride := 1; reached+1 < blocked; stride *= 2 {
			next := min(reached+stride, len(path)-1)
			if blocked < len(path) {
				next = (reached + blocked) / 2
			}
			if c.canWalk(path[from], path[next]) {
				reached = next
			} else {
				blocked = next
			}
		}
		pulled, from = append(pulled, path[reached]), reached
	}
	return pulled
}

// tighten slides each corner of a path along its two lines, towards the obstacle that the corner goes
// round. String pulling can use only the graph's nodes, which are far apart in the open.
func (c *collider) tighten(path []geom.Vec) {
	const minGain = 0.03 // a corner that adds less than this fraction to the length is left alone
	for range 2 {
		for i := 1; i+1 < len(path); i++ {
			before, after := path[i-1], path[i+1]
			direct := groundDistance(before, after)
			if groundDistance(before, path[i])+groundDistance(path[i], after)-direct < min(float64(minGain*direct), c.outer) {
				continue
			}
			path[i] = c.furthest(path[i], before, 2*c.outer, func(at geom.Vec) bool { return c.canWalk(at, after) })
		}
		slices.Reverse(path)
	}
}

// furthest returns the last point on the walk from a towards b that the pawn can reach and that
// passes a test. It uses bisection, so the result may be up to tolerance short.
func (c *collider) furthest(a, b geom.Vec, tolerance float64, test func(geom.Vec) bool) geom.Vec {
	for groundDistance(a, b) > max(tolerance, 1) {
		middle := lerp(a, b, 0.5)
		if at, ok := c.walk(a, middle); ok && test(at) {
			a = at
		} else {
			b = middle
		}
	}
	return a
}

// approach extends a path that does not reach its goal, for as long as a straight walk gets nearer.
func (c *collider) approach(path []geom.Vec, goal geom.Vec) []geom.Vec {
	last := path[len(path)-1]
	nearer := func(at geom.Vec) bool { return goal.Sub(at).Len() < goal.Sub(last).Len() }
	if end := c.furthest(last, goal, 1, nearer); end != last {
		return append(path, end)
	}
	return path
}

// drape adds points to a path wherever the floor's height departs from the line between two corners,
// so that the path lies on its ramps and stairs.
func (c *collider) drape(path []geom.Vec) []geom.Vec {
	if c.flat {
		return path
	}
	draped := []geom.Vec{path[0]}
	for i, corner := range path[1:] {
		var profile []geom.Vec
		if !c.isHorizontal(path[i], corner) {
			c.traceFloor(path[i], corner)
			for _, l := range c.legs {
				profile = append(profile, l.from, l.to)
			}
		}
		draped = append(simplifyProfile(draped, path[i], profile, corner), corner)
	}
	return draped
}

// isHorizontal reports whether a walk needs no draping. A short walk between equal heights may cross a
// bump, but that is not worth a test on each of a maze's thousands of corners.
func (c *collider) isHorizontal(a, b geom.Vec) bool {
	const shortCm = 300
	if a.Z == b.Z && groundDistance(a, b) < shortCm {
		return true
	}
	_, known := c.walkOnSections(a, b)
	return known
}

// simplifyProfile appends those of the points between a and b that are needed to follow their
// heights closely. This is the Douglas–Peucker algorithm.
func simplifyProfile(path []geom.Vec, a geom.Vec, points []geom.Vec, b geom.Vec) []geom.Vec {
	const toleranceCm = 25
	worst, worstError, length := -1, float64(toleranceCm), max(groundDistance(a, b), epsilon)
	for i, p := range points {
		if e := math.Abs(lerp(a, b, groundDistance(a, p)/length).Z - p.Z); e > worstError {
			worst, worstError = i, e
		}
	}
	if worst < 0 {
		return path
	}
	path = append(simplifyProfile(path, a, points[:worst], points[worst]), points[worst])
	return simplifyProfile(path, points[worst], points[worst+1:], b)
}
