package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
)

// batchPawns is fixed, so that the batches are the same on any number of threads.
const batchPawns = 128

// batch is some pawns of one shape, and their part of the pair queues.
type batch struct {
	span
	kind            geom.ShapeKind
	offset          int32 // from its pawns' numbers to the broad phase's, which go on from one shape to the next
	toBlock, toPawn byShape[[]pair]
}

// pairs returns the queue that a job consumes, and the shape on its other side.
func (b *batch) pairs(j Job) ([]pair, geom.ShapeKind) {
	switch {
	case j.Stage == PawnToBlock:
		return b.toBlock[j.other], j.other
	case j.Stage != PawnToPawn:
		return nil, geom.NoShape
	case j.pawn == b.kind:
		return b.toPawn[j.other], j.other
	}
	return b.toPawn[j.pawn], j.pawn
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
		s.first = s.last
		for int(s.last) < q.Len() && q.At(s.last).own == own {
			s.last++
		}
		if !yield(own, s) {
			return
		}
	}
}

// span is the indices from first up to, but not including, last.
type span struct{ first, last int32 }
