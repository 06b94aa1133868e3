package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// byShape has one element for each kind of shape. The element for NoShape is not used.
type byShape[T any] [geom.Sphere + 1]T

var shapes = [...]geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

// inputs is everything that a job may read. Jobs cannot write through it.
type inputs struct {
	rules
	bodies     byShape[buffer.View[body]]
	requests   byShape[buffer.View[request]]
	moves      byShape[buffer.View[move]] // the front buffers
	blocks     buffer.View[block]
	blockIndex *broad.Index
	walls      buffer.View[Wall]
	wallIndex  *wallIndex
	level      *mesh.Level
}

// body is a copy of a Pawn at the start of the tick.
//
// All its arithmetic is relative to origin, which is its rounded position on the ground. A scene
// therefore gives the same result anywhere in the world.
type body struct {
	origin, at geom.Vec
	hull       hull.Hull
	Traits
	platform int32 // groundState.platform at the start of the tick
	pawn     int32 // the index in Scene.Pawns
	space    uint32
	wary     bool
}

// request is the part of a Pawn that only the first job reads.
type request struct {
	delta  geom.Vec
	fallCm float64
	groundState
	cheats Cheats
}

// bounds returns the pawn's bounding box in world coordinates.
func (b *body) bounds() geom.Box { return b.hull.Bounds(b.origin.Add(b.at)) }

// sweptBounds sets box to the bounding box of the pawn over a whole move.
func (b *body) sweptBounds(box *geom.Box, delta geom.Vec) {
	b.hull.SweptBounds(box, b.origin.Add(b.at), delta)
}

// move is one pawn's movement on this tick. Each job passes it on to the next job.
type move struct {
	delta geom.Vec
	groundState
	pushedByBlock bool // a moving block pushed the pawn
}

// block is a Block as the jobs read it.
type block struct {
	kind      geom.ShapeKind
	hull      hull.Hull
	at, moved geom.Vec // the position on the previous tick, and the move that led there
	turnedDeg float64
	priority  int32
	ranked    bool
}

// stops reports whether a block is solid to a pawn.
func (k *block) stops(b *body) bool {
	return k.kind != geom.NoShape && !b.Cheats[NoBlocks] && (!k.ranked || b.Priority <= k.priority)
}

func (k *block) moving() bool { return k.moved != geom.Vec{} || k.turnedDeg != 0 }

// displacementAt returns how far the block's last move would carry a point that is attached to it.
func (k *block) displacementAt(p geom.Vec) geom.Vec {
	if k.turnedDeg == 0 {
		return k.moved
	}
	offset := p.Sub(k.at.Sub(k.moved))
	return k.moved.Add(offset.Turned(geom.SinCos(k.turnedDeg)).Sub(offset))
}

// blocksNear returns the blocks that a pawn could reach in a move, even if it is deflected.
func (in *inputs) blocksNear(near []int32, b *body, delta geom.Vec) []int32 {
	near = near[:0]
	if in.blockIndex.Len() == 0 {
		return near
	}
	reach := delta.Len() + in.stepCm + 2*skinCm
	near = in.blockIndex.Near(near, new(b.bounds().Grown(geom.Vec{X: reach, Y: reach, Z: reach})), 0, maxPairs)
	if platform := b.platform - 1; platform >= 0 && int(platform) < in.blocks.Len() && !slices.Contains(near, platform) {
		near = append(near, platform)
		slices.Sort(near)
	}
	return slices.DeleteFunc(near, func(i int32) bool {
		k := in.blocks.At(i)
		return !k.stops(b)
	})
}
