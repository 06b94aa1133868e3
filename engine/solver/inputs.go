package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// byShape has one element for each kind of shape. The element for NoShape is not used.
type byShape[T any] [geom.Sphere + 1]T

var shapes = [...]geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

// inputs is everything that a job may read. A job never writes to it.
type inputs struct {
	rules
	bodies     byShape[[]body]
	requests   byShape[[]request]
	moves      byShape[[]move] // the front buffers
	blocks     []block
	blockIndex broad.Index
	wallIndex  wallIndex
	level      *mesh.Level
}

// block is a Block as the jobs read it.
type block struct {
	kind      geom.ShapeKind
	hull      hull.Hull
	at, moved geom.Vec // the position on the previous tick, and the move that led there
	turnedDeg float64
	swept     geom.Box // holds the block over that whole move
	priority  int32
	ranked    bool
}

func blockOf(b *Block) block {
	k := block{
		kind: b.read.Shape.Kind, hull: hull.Of(b.read.Shape), at: b.read.At.Vec(), moved: b.read.At.Vec().Sub(b.before.At.Vec()),
		turnedDeg: b.read.Shape.YawDeg - b.before.Shape.YawDeg, priority: b.Priority, ranked: b.Ranked,
	}
	bounds := k.hull.Bounds(k.at)
	if k.turnedDeg != 0 {
		half := bounds.Max.Sub(k.at).Flat()
		bounds = bounds.Grown(geom.Vec{X: half.Len(), Y: half.Len()}.Sub(half))
	}
	k.swept = bounds.Swept(k.moved.Scale(-1))
	return k
}

// stops reports whether a block is solid to a pawn.
func (k *block) stops(b *body) bool {
	return k.kind != geom.NoShape && !b.cheats[NoBlocks] && (!k.ranked || b.Priority <= k.priority)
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
	reach := delta.Len() + in.stepCm + 2*skinCm
	box := b.bounds().Grown(geom.Vec{X: reach, Y: reach, Z: reach})
	near = in.blockIndex.Near(near, &box, 0, broad.Query{Limit: maxPairs, Touches: func(i int32) bool { return in.blocks[i].swept.Touches(&box) }})
	if platform := b.platform - 1; platform >= 0 && int(platform) < len(in.blocks) && !slices.Contains(near, platform) {
		near = append(near, platform)
		slices.Sort(near)
	}
	return slices.DeleteFunc(near, func(i int32) bool { return !in.blocks[i].stops(b) })
}
