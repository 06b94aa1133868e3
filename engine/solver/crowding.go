package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
)

// pawnToPawn pushes each pawn along the ground, out of those that it would end in.
func pawnToPawn(in *inputs, t task, back buffer.Span[move]) {
	// Reading ahead lets the cache misses overlap.
	for i := range int32(t.pairs.Len()) {
		other := t.pairs.At(i).other
		t.walker.fetched += in.bodies[t.other].At(other).at.X + in.moves[t.other].At(other).by.X
	}
	for own, at := range t.pairs.each {
		a, m := in.bodies[t.kind].At(own), in.moves[t.kind].At(own)
		probe, pushes := t.probe.of(&a), 0
		var sum geom.Vec
		for i := at.first; i < at.last; i++ {
			other := t.pairs.At(i).other
			b := in.bodies[t.other].At(other)
			if a.Priority > b.Priority {
				continue
			}
			depth, normal := press(&a, &b, m.by.Sub(in.moves[t.other].At(other).by))
			if depth == 0 || in.parted(&a, &b) {
				continue
			}
			if a.Priority == b.Priority {
				depth /= 2
			}
			sum, pushes = sum.Add(normal.Scale(depth)), pushes+1
			probe.touch(Party{OtherPawn, int(b.pawn)}, a.at.Add(m.by), normal, depth)
		}
		if pushes > 0 {
			// All are worked out at once, so in a crush their full sum would overshoot.
			damping := 1 / math.Sqrt(float64(pushes))
			probe.damp(damping)
			m.by = m.by.Add(sum.Scale(damping))
			back.Set(own, m)
		}
	}
}

// press returns how far a must get from b, and which way, if it moves so much
// more than b does. The way is that from which it came, so that no speed carries
// one through the other.
func press(a, b *body, moved geom.Vec) (depth float64, normal geom.Vec) {
	offset := a.origin.Sub(b.origin).Add(a.at.Sub(b.at))
	if offset.X == 0 && offset.Y == 0 {
		offset = offset.Add(seat(a.pawn).Sub(seat(b.pawn)).Unit().Scale(restCm))
	}
	if a.hull.Passes(&b.hull, offset, moved, 2*skinCm) {
		return 0, normal
	}
	offset.Z += moved.Z
	moved = moved.Flat()

	gap, normal := a.hull.Aside(&b.hull, offset)
	closing := -moved.Dot(normal)
	switch {
	case gap-closing > -restCm:
		return 0, normal
	case gap < -restCm:
		return skinCm - gap + closing, normal
	case gap <= skinCm:
		return closing, normal
	}
	c, hits := hull.Sweep(moved, 0, func(so geom.Vec) (float64, geom.Vec) { return a.hull.Aside(&b.hull, offset.Add(so)) })
	if !hits {
		return 0, normal
	}
	return skinCm - c.Gap - float64(moved.Dot(c.Normal)*(1-c.Share)), c.Normal
}

// parted reports whether the world lies between two pawns. It will stop whichever
// is moving, so that must not push the other.
func (in *inputs) parted(a, b *body) bool {
	from, _ := a.hull.Inner()
	to, _ := b.hull.Inner()
	from.Z, to.Z = from.Z+a.at.Z, to.Z+b.at.Z
	from, to = from.Add(a.origin), to.Add(b.origin)
	return !a.Cheats[NoWorld] && !b.Cheats[NoWorld] &&
		(in.fences.cross(a.origin, to.Sub(from)) || in.level != nil && in.level.Stops(from, to.Sub(from)))
}

// seat is a pawn's own place on a sunflower spiral. Pawns on one spot part as if
// they sat there, so they spread evenly, and the same way every time.
func seat(pawn int32) geom.Vec {
	const goldenAngleDeg = 137.50776405
	sin, cos := geom.SinCos(float64(pawn) * goldenAngleDeg)
	return geom.Vec{X: cos, Y: sin}.Scale(math.Sqrt(float64(pawn) + 0.5))
}
