package solver

import (
	"aoiviz/engine/internal/buffer"
)

// kinematic turns each request, and gravity, into a move.
func kinematic(in *inputs, t task, back buffer.Span[move]) {
	for i := t.first; i < t.last; i++ {
		r := in.requests[t.kind].At(i)
		// The pawn has no platform until a Pawn to Block job finds it on a block again.
		r.delta.Z, r.platform = -in.fallCm(r.fallCm, r.cheats), 0
		back.Set(i, move{delta: r.delta, groundState: r.groundState})
	}
}

// fallCm returns how far a pawn would fall on this tick if nothing were under it.
func (r *rules) fallCm(lastCm float64, c Cheats) float64 {
	if c[NoGravity] || c[NoWorld] {
		return 0
	}
	return min(lastCm+r.gravityCm, r.maxFallCm)
}
