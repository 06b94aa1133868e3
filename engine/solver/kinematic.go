package solver

import "aoiviz/engine/internal/buffer"

// kinematic turns each request, and gravity, into a move.
func kinematic(in *inputs, t task, back buffer.Span[move]) {
	for i := t.first; i < t.last; i++ {
		b := in.bodies[t.kind].At(i)
		m := move{by: b.request, stance: b.stance}
		m.by.Z = -in.fallCm(&b)
		m.ride = 0 // until a Block's job finds it there again
		back.Set(i, m)
	}
}

// fallCm is how far a pawn would drop on this tick, with nothing under it.
func (r *rules) fallCm(b *body) float64 {
	if b.Cheats[NoGravity] || b.Cheats[NoWorld] {
		return 0
	}
	return min(b.fallCm+r.pullCm, r.fastCm)
}
