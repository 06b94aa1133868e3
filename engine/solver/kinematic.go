package solver

import (
	"aoiviz/engine/internal/buffer"
)

// kinematic turns each request, and gravity, into a move.
func kinematic(in *inputs, t task, back buffer.Span[move]) {
	for i := t.first; i < t.last; i++ {
		r := in.requests[t.kind].At(i)
		r.by.Z, r.ride = -in.fallCm(r.fallCm, r.cheats), 0 // it rides nothing until a Block's job finds it there again
		back.Set(i, move{by: r.by, stance: r.stance})
	}
}

// fallCm is how far a pawn would drop on this tick, with nothing under it.
func (r *rules) fallCm(lastCm float64, c Cheats) float64 {
	if c[NoGravity] || c[NoWorld] {
		return 0
	}
	return min(lastCm+r.pullCm, r.fastCm)
}
