package solver

import (
	"unique"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// body is a copy of a Pawn at the start of the tick. It is kept small, because the time that a
// large crowd takes is mostly the time to read its memory.
type body struct {
	*profile
	at       geom.Vec // relative to origin
	x, y     int32    // see origin
	platform int32    // groundState.platform at the start of the tick
	pawn     int32    // the index in Scene.Pawns
}

// origin returns the pawn's rounded position on the ground. All the pawn's arithmetic is relative
// to that position, so a scene gives the same result anywhere in the world.
func (b *body) origin() geom.Vec { return geom.Vec{X: float64(b.x), Y: float64(b.y)} }

// offsetFrom returns the offset from another pawn's base to this pawn's base.
func (b *body) offsetFrom(other *body) geom.Vec {
	return geom.Vec{X: float64(b.x - other.x), Y: float64(b.y - other.y)}.Add(b.at.Sub(other.at))
}

// bounds returns the pawn's bounding box in world coordinates.
func (b *body) bounds() geom.Box { return b.hull.Bounds(b.origin().Add(b.at)) }

// sweptBounds sets box to the bounding box of the pawn over a whole move.
func (b *body) sweptBounds(box *geom.Box, delta geom.Vec) {
	b.hull.SweptBounds(box, b.origin().Add(b.at), delta)
}

// profile is the part of a body that the members of a crowd have in common. Consecutive pawns that
// are alike share one profile (the flyweight pattern).
type profile struct {
	Traits
	shape   unique.Handle[geom.Shape]
	hull    hull.Hull
	reachCm float64 // how far from its origin, along X or Y, a wall can touch the pawn before it moves
	cheats  Cheats  // the Traits' and the Config's
	space   uint32
	wary    bool
}

func profileOf(p *Pawn, forAll Cheats) profile {
	f := profile{Traits: p.Traits, shape: p.shape, hull: hull.Of(p.shape.Value()), cheats: p.Cheats.or(forAll), space: p.Space, wary: p.Wary}
	const roundingCm = 1
	corner := f.hull.Bounds(geom.Vec{}).Max
	f.reachCm = max(corner.X, corner.Y) + skinCm + roundingCm
	return f
}

// describes reports whether a pawn has this profile.
func (f *profile) describes(p *Pawn) bool {
	return f.shape == p.shape && f.space == p.Space && f.wary == p.Wary && f.Traits == p.Traits
}

// request is the part of a Pawn that only the first job reads.
type request struct {
	x, y   float64
	fallCm float64
	groundState
}

// move is one pawn's movement on this tick. Each job passes it on to the next job.
type move struct {
	delta geom.Vec
	groundState
	pushedByBlock bool // a moving block pushed the pawn
}
