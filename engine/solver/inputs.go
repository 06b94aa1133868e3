package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/mesh"
)

// byShape has one for each kind of shape. That of NoShape is not used.
type byShape[T any] [geom.Sphere + 1]T

var shapes = [...]geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

// inputs is all that a job may read. Nothing in it can be written through.
type inputs struct {
	rules
	bodies byShape[buffer.View[body]]
	moves  byShape[buffer.View[move]] // the front buffers
	blocks buffer.View[block]
	walls  buffer.View[Wall]
	fences *octree.Tree // of walls
	level  *mesh.Level
}

// body is a Pawn as the tick found it.
//
// All its arithmetic is relative to origin, which is its rounded place on the
// ground. So a scene gives the same result wherever in the world it is.
type body struct {
	origin, at geom.Vec
	hull       hull.Hull
	request    geom.Vec
	fallCm     float64
	stance
	Traits
	pawn  int32 // in Scene.Pawns
	space uint32
	wary  bool
}

// bounds returns what the pawn covers, in the world.
func (b *body) bounds() geom.Box { return b.hull.Bounds(b.origin.Add(b.at)) }

// move is what a job hands to the next, for one pawn.
type move struct {
	by geom.Vec
	stance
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

// pair is one entry of a pair queue. Two pawns are in each other's queues, so
// that each writes only its own move.
type pair struct{ own, other int32 }

// queue is pairs, in order of their own pawn.
type queue struct{ buffer.View[pair] }

// each yields every pawn that has pairs, and where they are in the queue.
func (q queue) each(yield func(own int32, at span) bool) {
	for s := (span{}); int(s.last) < q.Len(); {
		own := q.At(s.last).own
		for s.first = s.last; int(s.last) < q.Len() && q.At(s.last).own == own; {
			s.last++
		}
		if !yield(own, s) {
			return
		}
	}
}

// span is the indices from first up to, but not including, last.
type span struct{ first, last int32 }

// task is one job's work on one batch.
type task struct {
	span  // of pawns
	kind  geom.ShapeKind
	other geom.ShapeKind // in pairs
	pairs queue

	walker *walker // the thread's scratch
	probe  *probe  // nil unless a pawn is being explained
}

// kernel is the code of a job.
type kernel func(in *inputs, t task, back buffer.Span[move])
