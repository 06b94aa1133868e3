package solver

import "aoiviz/engine/geom"

// kinematic turns each request, and gravity, into a move.
func kinematic(in *inputs, t *task) {
	bodies, requests := in.bodies[t.kind], in.requests[t.kind]
	for i := t.first; i < t.last; i++ {
		r, m := &requests[i], &t.back[i]
		m.delta = geom.Vec{X: r.x, Y: r.y, Z: -in.fallCm(r.fallCm, &bodies[i].cheats)}
		// The pawn has no platform until a Pawn to Block job finds it on a block again.
		m.groundState, m.pushedByBlock = groundState{floorHeightCm: r.floorHeightCm, standing: r.standing}, false
	}
}

// fallCm returns how far a pawn would fall on this tick if nothing were under it.
func (r *rules) fallCm(lastCm float64, c *Cheats) float64 {
	if c[NoGravity] || c[NoWorld] {
		return 0
	}
	return min(lastCm+r.gravityCm, r.maxFallCm)
}
