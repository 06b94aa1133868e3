package nav

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// span is the part of a straight walk that is above or below one floor. Its ends are distances
// from the start of the walk.
type span struct {
	enter, exit float64
	floor       plane
	allowed     bool
}

// leg is a part of a straight walk that is on one plane.
type leg struct {
	from, to geom.Vec
	floor    plane
}

// canWalk reports whether the pawn can walk straight from a to b, and arrive on b's floor.
func (c *collider) canWalk(a, b geom.Vec) bool {
	end, ok := c.walk(a, b)
	return ok && math.Abs(end.Z-b.Z) <= c.step
}

// walk follows the floor from a, in a straight line seen from above, until it is above or below b.
// It returns where the pawn ends up, and whether the pawn can get there.
func (c *collider) walk(a, b geom.Vec) (geom.Vec, bool) {
	touches := func(k *barrier) bool { return c.sweptGap(k.ends[:], a, b)-k.radius < walkGap }
	if isClear, known := c.walkOnSections(a, b); known {
		return geom.Vec{X: b.X, Y: b.Y, Z: a.Z}, isClear && !c.anyShutDoor(a, b, touches)
	}
	if c.anyBarrier(a, b, touches) {
		return a, false
	}
	if c.flat {
		return b.Flat(), true
	}
	end, ok := c.traceFloor(a, b)
	for i := 0; ok && i < len(c.legs); i++ {
		ok = c.isClear(&c.legs[i])
	}
	return end, ok
}

// traceFloor fills c.legs with the floors that are under the pawn's centre on a walk. It fails at a
// forbidden floor, at a hole, and at a rise or a drop of more than a step.
func (c *collider) traceFloor(a, b geom.Vec) (end geom.Vec, ok bool) {
	const minLeg = 0.01
	length, direction := groundDistance(a, b), b.Sub(a).Flat().Unit()
	maxCrack := c.inner / 2 // the pawn's base bridges a crack, or the sloping riser of a stair
	waiting := c.findSpans(a, b)
	active := waiting[:0] // it never overtakes waiting, so they can share their memory
	end, c.legs = a, c.legs[:0]
	for walked, lastFloor := 0.0, 0.0; walked < length-minLeg; {
		for ; len(waiting) > 0 && waiting[0].enter <= walked+minLeg; waiting = waiting[1:] {
			active = append(active, waiting[0])
		}
		active = slices.DeleteFunc(active, func(s span) bool { return s.exit <= walked+minLeg })
		next := length
		if len(waiting) > 0 {
			next = waiting[0].enter
		}
		here := a.Add(direction.Scale(walked))
		here.Z = end.Z
		if s, run := c.chooseSpan(active, here, direction); s != nil {
			if !s.allowed {
				return end, false
			}
			next = min(next, s.exit, walked+max(run, minLeg))
			end, lastFloor = s.floor.project(a.Add(direction.Scale(next))), next
			c.addLeg(leg{s.floor.project(here), end, s.floor})
		} else if next-lastFloor > maxCrack || next == length {
			return end, false
		}
		walked = next
	}
	return geom.Vec{X: b.X, Y: b.Y, Z: end.Z}, true
}

// findSpans returns the spans of a walk, in the order in which they start.
func (c *collider) findSpans(a, b geom.Vec) []span {
	length := groundDistance(a, b)
	c.floors, c.spans = c.appendFaces(c.floors[:0], mesh.Floor, a, b, epsilon, math.Inf(-1), math.Inf(1)), c.spans[:0]
	for i := range c.floors {
		f := &c.floors[i]
		if enter, exit := f.overlap(a, b); enter < exit {
			c.spans = append(c.spans, span{float64(enter * length), float64(exit * length), f.plane(), f.allowed})
		}
	}
	slices.SortStableFunc(c.spans, func(a, b span) int { return cmp.Compare(a.enter, b.enter) })
	return c.spans
}

// chooseSpan returns the highest span that is within a step of the pawn, or nil. It also returns how
// far the pawn can go before a span that is now lower comes up through that span.
func (c *collider) chooseSpan(spans []span, at, direction geom.Vec) (chosen *span, run float64) {
	height := math.Inf(-1)
	ahead := at.Add(direction.Scale(0.01)) // where two floors cross, the one that is higher afterwards wins
	for i := range spans {
		if z := spans[i].floor.project(ahead).Z; math.Abs(z-at.Z) <= c.step && z > height {
			chosen, height = &spans[i], z
		}
	}
	run = math.Inf(1)
	for i := 0; chosen != nil && i < len(spans); i++ {
		other := &spans[i].floor
		if depth, gain := height-other.project(ahead).Z, other.gradient.Sub(chosen.floor.gradient).Dot(direction); depth >= 0 && gain > epsilon {
			run = min(run, 0.01+depth/gain)
		}
	}
	return chosen, run
}

// addLeg appends a leg to c.legs, or extends the last leg if the two are on the same plane.
func (c *collider) addLeg(l leg) {
	if n := len(c.legs); n > 0 {
		last := &c.legs[n-1]
		if l.floor.gradient.Sub(last.floor.gradient).Len() < epsilon && math.Abs(last.floor.project(l.to).Z-l.to.Z) < 0.1 {
			last.to = l.to
			return
		}
	}
	c.legs = append(c.legs, l)
}

// isClear reports whether the pawn can walk along a leg without touching a face. Most legs have no
// face near them that is higher than a step. For the other legs, such as those on stairs, it tests
// the pawn at close intervals.
func (c *collider) isClear(l *leg) bool {
	c.loadFaces(l.from, l.to, &l.floor)
	length, direction := groundDistance(l.from, l.to), l.to.Sub(l.from).Flat().Unit()
	first, last := length, 0.0 // the part of the leg that needs the test
	hasLedges := false         // the floors come first in c.faces, so this is known before any wall is tested
	var buffer [8]geom.Vec
	for i := range c.faces {
		t := l.floor.relative(c.faces[i].Triangle)
		low, high := extremes(t[0].Z, t[1].Z, t[2].Z)
		if hasLedges = hasLedges || c.faces[i].isFloor && low <= c.step && high > epsilon; high < c.step || low > c.height {
			continue
		}
		part := polygon(t[:]).between(buffer[:0], axisZ, c.step, c.height).simplified()
		if len(part) == 0 || c.sweptGap(part, l.from, l.to) >= walkGap {
			continue
		}
		if !hasLedges && !c.faces[i].isFloor {
			return false
		}
		for _, corner := range part {
			along := corner.Sub(l.from).Dot(direction)
			first, last = min(first, along-c.outer), max(last, along+c.outer)
		}
	}
	if first, last = max(first, 0), min(last, length); first >= last {
		return true
	}
	const maxTests = 4096
	intervals := math.Ceil((last - first) / max(c.inner/2, 2))
	for i := 0.0; i <= intervals; i++ {
		at := l.from.Add(direction.Scale(first + (last-first)*i/intervals))
		if i == maxTests || c.nearestFace(at, &l.floor).gap < walkGap {
			return false
		}
	}
	return true
}

// connect is like canWalk, but the walk may bend round a corner that is slightly in the way. It
// appends the bends to a path. Walking from b to a gives the same result, in reverse.
func (c *collider) connect(path []geom.Vec, a, b geom.Vec) ([]geom.Vec, bool) {
	const maxDepth = 3
	if cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) <= 0 {
		return c.bend(path, a, b, maxDepth)
	}
	longer, ok := c.bend(path, b, a, maxDepth)
	slices.Reverse(longer[len(path):])
	return longer, ok
}

// bend tries the straight walk. If that fails, it pushes the midpoint clear and tries each half.
func (c *collider) bend(path []geom.Vec, a, b geom.Vec, depth int) ([]geom.Vec, bool) {
	if c.canWalk(a, b) {
		return path, true
	}
	if depth == 0 {
		return path, false
	}
	if c.isBox { // a box goes round a corner by moving along one of its sides, and then along the other
		for _, axis := range c.axes {
			if corner, ok := c.walk(a, a.Add(axis.Scale(b.Sub(a).Dot(axis)))); ok && c.canWalk(corner, b) {
				return append(path, corner), true
			}
		}
	}
	middle, ok := c.place(lerp(a, b, 0.5), c.outer+cornerGap)
	if ok {
		path, ok = c.bend(path, a, middle, depth-1)
	}
	if ok {
		path, ok = c.bend(append(path, middle), middle, b, depth-1)
	}
	return path, ok
}
