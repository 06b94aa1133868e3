package solver

import "aoiviz/engine/geom"

// batchPawns is fixed, so that the batches are the same on any number of threads.
const batchPawns = 128

// batch is a range of pawns of one shape, and their part of the pair queues.
type batch struct {
	span
	kind            geom.ShapeKind
	profiles        []profile // of the batch's bodies
	anyNoPawns      bool      // one of the profiles has the NoPawns cheat
	toBlock, toPawn byShape[queue]
}

// pairs returns the queue that a job consumes, and the shape on its other side.
func (b *batch) pairs(j Job) (queue, geom.ShapeKind) {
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
type queue []pair

// each yields every pawn that has pairs, with its part of the queue.
func (q queue) each(yield func(own int32, pairs queue) bool) {
	for len(q) > 0 {
		n := 1
		for n < len(q) && q[n].own == q[0].own {
			n++
		}
		if !yield(q[0].own, q[:n]) {
			return
		}
		q = q[n:]
	}
}

// span is the indices from first up to, but not including, last.
type span struct{ first, last int32 }
