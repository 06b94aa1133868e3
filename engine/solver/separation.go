package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
)

// pawnToPawn pushes each pawn horizontally out of the pawns that it would overlap after its move.
func pawnToPawn(in *inputs, t task, back buffer.Span[move]) {
	// Prefetch the other pawns, so that the cache misses overlap.
	for i := range int32(t.pairs.Len()) {
		other := t.pairs.At(i).other
		t.controller.prefetched += in.bodies[t.other].At(other).at.X + in.moves[t.other].At(other).delta.X
	}
	for own, at := range t.pairs.each {
		a, m := in.bodies[t.kind].At(own), in.moves[t.kind].At(own)
		tracer, pushes := t.tracer.forBody(&a), 0
		var sum geom.Vec
		for i := at.first; i < at.last; i++ {
			other := t.pairs.At(i).other
			b := in.bodies[t.other].At(other)
			if a.Priority > b.Priority {
				continue
			}
			depth, normal := separation(&a, &b, m.delta.Sub(in.moves[t.other].At(other).delta))
			if depth == 0 || in.separatedByWorld(&a, &b) {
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
			back.Set(own, m)
		}
	}
}

// separation returns how far and in which direction a must be pushed to stay out of b, when a
// moves by moved relative to b. The direction points back to the side that a came from, so that
// fast pawns cannot pass through each other.
func separation(a, b *body, moved geom.Vec) (depth float64, normal geom.Vec) {
	offset := a.origin.Sub(b.origin).Add(a.at.Sub(b.at))
	if offset.X == 0 && offset.Y == 0 {
		offset = offset.Add(spiralPoint(a.pawn).Sub(spiralPoint(b.pawn)).Unit().Scale(minMoveCm))
	}
	if a.hull.Misses(&b.hull, offset, moved, 2*skinCm) {
		return 0, normal
	}
	offset.Z += moved.Z
	moved = moved.Flat()

	gap, normal := a.hull.HorizontalGap(&b.hull, offset)
	closing := -moved.Dot(normal)
	switch {
	case gap-closing > -minMoveCm:
		return 0, normal
	case gap < -minMoveCm:
		return skinCm - gap + closing, normal
	case gap <= skinCm:
		return closing, normal
	}
	c, hits := hull.Sweep(moved, 0, func(partial geom.Vec) (float64, geom.Vec) { return a.hull.HorizontalGap(&b.hull, offset.Add(partial)) })
	if !hits {
		return 0, normal
	}
	return skinCm - c.Gap - float64(moved.Dot(c.Normal)*(1-c.Fraction)), c.Normal
}

// separatedByWorld reports whether a wall or a triangle lies between two pawns. The world will
// stop the moving pawn, so that pawn must not push the other.
func (in *inputs) separatedByWorld(a, b *body) bool {
	from, _ := a.hull.InnerSphere()
	to, _ := b.hull.InnerSphere()
	from.Z, to.Z = from.Z+a.at.Z, to.Z+b.at.Z
	from, to = from.Add(a.origin), to.Add(b.origin)
	return !a.Cheats[NoWorld] && !b.Cheats[NoWorld] &&
		(in.wallIndex.crosses(a.origin, to.Sub(from)) || in.level != nil && in.level.Stops(from, to.Sub(from)))
}

// spiralPoint returns a pawn's own point on a golden-angle (Vogel) spiral. Pawns at the same
// position separate as if they were at these points, so they spread evenly and deterministically.
func spiralPoint(pawn int32) geom.Vec {
	const goldenAngleDeg = 137.50776405
	sin, cos := geom.SinCos(float64(pawn) * goldenAngleDeg)
	return geom.Vec{X: cos, Y: sin}.Scale(math.Sqrt(float64(pawn) + 0.5))
}
