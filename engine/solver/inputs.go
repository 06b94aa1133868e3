package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// byShape has one for each kind of shape. That of NoShape is not used.
type byShape[T any] [geom.Sphere + 1]T

var shapes = [...]geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

// inputs is all that a job may read. Nothing in it can be written through.
type inputs struct {
	rules
	bodies   byShape[buffer.View[body]]
	requests byShape[buffer.View[request]]
	moves    byShape[buffer.View[move]] // the front buffers
	blocks   buffer.View[block]
	yard     *broad.Index // of blocks
	walls    buffer.View[Wall]
	fences   *fences
	level    *mesh.Level
}

// body is a Pawn as the tick found it.
//
// All its arithmetic is relative to origin, which is its rounded place on the
// ground. So a scene gives the same result wherever in the world it is.
type body struct {
	origin, at geom.Vec
	hull       hull.Hull
	Traits
	ride  int32 // as in its stance
	pawn  int32 // in Scene.Pawns
	space uint32
	wary  bool
}

// request is the part of a Pawn that only the first job reads.
type request struct {
	by     geom.Vec
	fallCm float64
	stance
	cheats Cheats
}

// bounds returns what the pawn covers, in the world.
func (b *body) bounds() geom.Box { return b.hull.Bounds(b.origin.Add(b.at)) }

// cover sets a Box to all that it covers in the course of a move.
func (b *body) cover(box *geom.Box, by geom.Vec) { b.hull.Cover(box, b.origin.Add(b.at), by) }

// move is what a job hands to the next, for one pawn.
type move struct {
	by geom.Vec
	stance
	shoved bool // by a block that moved
}

// block is a Block as the jobs read it.
type block struct {
	kind      geom.ShapeKind
	hull      hull.Hull
	at, moved geom.Vec // where it was on the tick before, and how it got there
	turnedDeg float64
	priority  int32
	ranked    bool
}

// stops reports whether a block is solid to a pawn.
func (k *block) stops(b *body) bool {
	return k.kind != geom.NoShape && !b.Cheats[NoBlocks] && (!k.ranked || b.Priority <= k.priority)
}

func (k *block) moving() bool { return k.moved != geom.Vec{} || k.turnedDeg != 0 }

// drag returns how far the block's last move would take a point that was fixed to it.
func (k *block) drag(p geom.Vec) geom.Vec {
	if k.turnedDeg == 0 {
		return k.moved
	}
	arm := p.Sub(k.at.Sub(k.moved))
	return k.moved.Add(arm.Turned(geom.SinCos(k.turnedDeg)).Sub(arm))
}

// blocksNear finds those that a move could bring a pawn to, whichever way it is turned aside.
func (in *inputs) blocksNear(near []int32, b *body, by geom.Vec) []int32 {
	near = near[:0]
	if in.yard.Len() == 0 {
		return near
	}
	reach := by.Len() + in.stepCm + 2*skinCm
	near = in.yard.Near(near, new(b.bounds().Grown(geom.Vec{X: reach, Y: reach, Z: reach})), 0, mostPairs)
	if ride := b.ride - 1; ride >= 0 && int(ride) < in.blocks.Len() && !slices.Contains(near, ride) {
		near = append(near, ride)
		slices.Sort(near)
	}
	return slices.DeleteFunc(near, func(i int32) bool {
		k := in.blocks.At(i)
		return !k.stops(b)
	})
}
