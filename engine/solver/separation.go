package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// pawnToPawn pushes each pawn horizontally out of the pawns that it would overlap after its move.
func pawnToPawn(in *inputs, t *task) {
	t.keepMoves(in)
	others, otherMoves := in.bodies[t.other], in.moves[t.other]
	if t.kind != geom.Cube && t.other != geom.Cube {
		t.controller.meeting = in.meetingPairs(t.controller.meeting, t)
		t.pairs = t.controller.meeting
	}
	for own, pairs := range t.pairs.each {
		a, m := &in.bodies[t.kind][own], &t.back[own]
		tracer, pushes := t.tracer.forBody(a), 0
		var sum geom.Vec
		for _, p := range pairs {
			b := &others[p.other]
			if a.Priority > b.Priority {
				continue
			}
			depth, normal := separation(a, b, m.delta.Sub(otherMoves[p.other].delta))
			if depth == 0 || in.separatedByWorld(a, b) {
				continue
			}
			if a.Priority == b.Priority {
				depth /= 2
			}
			sum, pushes = sum.Add(normal.Scale(depth)), pushes+1
			tracer.addContact(Party{OtherPawn, int(b.pawn)}, a.at.Add(m.delta), normal, depth)
		}
		if pushes > 0 {
			// All pushes are computed from the same positions (a Jacobi iteration), so in a dense
			// crowd their full sum would overshoot.
			damping := 1 / math.Sqrt(float64(pushes))
			tracer.scalePushes(damping)
			m.delta = m.delta.Add(sum.Scale(damping))
		}
	}
}

// meetingPairs returns the task's pairs of round pawns that may meet, seen from above. This test is
// much cheaper than separation, and its loop has no branch, so the cache misses overlap. It reuses
// the memory of kept.
func (in *inputs) meetingPairs(kept queue, t *task) queue {
	bodies, moves, others, otherMoves := in.bodies[t.kind], in.moves[t.kind], in.bodies[t.other], in.moves[t.other]
	kept, n := append(kept[:0], t.pairs...), 0
	for _, p := range t.pairs {
		a, b := &bodies[p.own], &others[p.other]
		offset, moved := a.offsetFrom(b), moves[p.own].delta.Sub(otherMoves[p.other].delta)
		kept[n] = p
		n += int(hull.DiscsOf(offset, moved).Meets(a.hull.Radius + b.hull.Radius + 2*skinCm))
	}
	return kept[:n]
}

// separation returns how far and in which direction a must be pushed to stay out of b, when a
// moves by moved relative to b. The direction points back to the side that a came from, so that
// fast pawns cannot pass through each other.
func separation(a, b *body, moved geom.Vec) (depth float64, normal geom.Vec) {
	offset := a.offsetFrom(b)
	if offset.X == 0 && offset.Y == 0 {
		offset = offset.Add(spiralPoint(a.pawn).Sub(spiralPoint(b.pawn)).Unit().Scale(minMoveCm))
	}
	offset.Z += moved.Z
	if a.hull.IsBox() || b.hull.IsBox() {
		return hullSeparation(&a.hull, &b.hull, offset, moved.Flat())
	}
	reach, sideBySide := a.hull.HorizontalReach(&b.hull, offset.Z)
	if !sideBySide {
		return 0, normal
	}
	return discSeparation(hull.DiscsOf(offset, moved), reach, moved.Flat())
}

func hullSeparation(a, b *hull.Hull, offset, moved geom.Vec) (float64, geom.Vec) {
	gap, normal := a.HorizontalGap(b, offset)
	if depth, known := depthAtStart(gap, -moved.Dot(normal)); known {
		return depth, normal
	}
	c, hits := hull.Sweep(moved, 0, func(partial geom.Vec) (float64, geom.Vec) { return a.HorizontalGap(b, offset.Add(partial)) })
	return depthAfterSweep(&c, hits, moved), c.Normal
}

// discSeparation is hullSeparation for two round pawns.
func discSeparation(d hull.Discs, reach float64, moved geom.Vec) (float64, geom.Vec) {
	gap, normal := d.Gap(reach)
	if depth, known := depthAtStart(gap, -moved.Dot(normal)); known {
		return depth, normal
	}
	c, hits := d.Sweep(reach, gap, normal)
	return depthAfterSweep(&c, hits, moved), c.Normal
}

// depthAtStart returns the depth of a push from the gap before a move, and from how much the move
// closes that gap. It reports false if only a sweep can tell.
func depthAtStart(gap, closing float64) (depth float64, known bool) {
	switch {
	case gap-closing > -minMoveCm:
		return 0, true
	case gap < -minMoveCm:
		return skinCm - gap + closing, true
	default:
		return closing, gap <= skinCm
	}
}

func depthAfterSweep(c *hull.Contact, hits bool, moved geom.Vec) float64 {
	if !hits {
		return 0
	}
	return skinCm - c.Gap - float64(moved.Dot(c.Normal)*(1-c.Fraction))
}

// separatedByWorld reports whether a wall or a triangle lies between two pawns. The world will
// stop the moving pawn, so that pawn must not push the other.
func (in *inputs) separatedByWorld(a, b *body) bool {
	if run := b.origin().Sub(a.origin()); in.level == nil && in.wallIndex.isClear(a.x, a.y, math.Abs(run.X)+math.Abs(run.Y)) {
		return false
	}
	from, _ := a.hull.InnerSphere()
	to, _ := b.hull.InnerSphere()
	from.Z, to.Z = from.Z+a.at.Z, to.Z+b.at.Z
	from, to = from.Add(a.origin()), to.Add(b.origin())
	return !a.cheats[NoWorld] && !b.cheats[NoWorld] &&
		(in.wallIndex.crosses(a.origin(), to.Sub(from)) || in.level != nil && in.level.Stops(from, to.Sub(from)))
}

// spiralPoint returns a pawn's own point on a golden-angle (Vogel) spiral. Pawns at the same
// position separate as if they were at these points, so they spread evenly and deterministically.
func spiralPoint(pawn int32) geom.Vec {
	const goldenAngleDeg = 137.50776405
	sin, cos := geom.SinCos(float64(pawn) * goldenAngleDeg)
	return geom.Vec{X: cos, Y: sin}.Scale(math.Sqrt(float64(pawn) + 0.5))
}
