package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
)

// batchPawns is fixed, so that the batches are the same on any number of threads.
const batchPawns = 128

// batch is a range of pawns of one shape, and their part of the pair queues.
type batch struct {
	span
	kind            geom.ShapeKind
	offset          int32 // added to a pawn's index to get its broad phase index, which counts all shapes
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

// pair is one entry of a pair queue. Two pawns that are close each have an entry, so that each
// pawn writes only its own move.
type pair struct{ own, other int32 }

// queue is a list of pairs, sorted by pair.own.
type queue struct{ buffer.View[pair] }

// each yields every pawn that has pairs, with the range of its pairs in the queue.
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
