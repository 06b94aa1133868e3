package solver

import "aoiviz/engine/geom"

// maxPairs limits the pairs of one pawn, so that thousands of pawns on one spot cannot fill
// memory.
const maxPairs = 256

// indexPawns puts the swept bounds of a batch's pawns in the broad phase index.
func (s *Solver) indexPawns(_, batch int) {
	var box geom.Box
	bt := &s.batches[batch]
	for i := bt.first; i < bt.last; i++ {
		b := &s.bodies[bt.kind][i]
		b.sweptBounds(&box, s.in.moves[bt.kind].At(i).delta)
		s.pawnIndex.Set(bt.offset+i, &box, b.space)
	}
}

// buildIndexes builds the broad phase indexes of the pawns and of the blocks.
func (s *Solver) buildIndexes() {
	s.pawnIndex.Reset(len(s.bodies[geom.Capsule]) + len(s.bodies[geom.Cube]) + len(s.bodies[geom.Sphere]))
	s.threadPool.Run(s.threads, len(s.batches), s.indexBatch)
	s.pawnIndex.Build()

	s.blockIndex.Reset(len(s.blocks))
	for i := range s.blocks {
		b := &s.blocks[i]
		bounds := b.hull.Bounds(b.at)
		if b.turnedDeg != 0 {
			half := bounds.Max.Sub(b.at).Flat()
			bounds = bounds.Grown(geom.Vec{X: half.Len(), Y: half.Len()}.Sub(half))
		}
		s.blockIndex.Set(int32(i), new(bounds.Swept(b.moved.Scale(-1))), 0)
	}
	s.blockIndex.Build()
}

// collectPairs clears a batch's pair queues and refills them.
func (s *Solver) collectPairs(b *batch, near *[]int32) {
	var starts byShape[int32]
	for _, kind := range shapes {
		b.toBlock[kind], b.toPawn[kind] = b.toBlock[kind][:0], b.toPawn[kind][:0]
		starts[kind] = starts[kind-1] + int32(len(s.bodies[kind-1]))
	}
	for own := b.first; own < b.last; own++ {
		p := &s.bodies[b.kind][own]
		if len(s.blocks) > 0 {
			*near = s.in.blocksNear(*near, p, s.in.moves[b.kind].At(own).delta)
			for _, i := range *near {
				b.toBlock[s.blocks[i].kind] = append(b.toBlock[s.blocks[i].kind], pair{own, i})
			}
		}
		if s.anyNoPawns && p.Cheats[NoPawns] {
			continue
		}
		// The result is sorted, so floating-point sums do not depend on where the grid's cells
		// lie.
		*near = s.pawnIndex.Neighbours(*near, b.offset+own, maxPairs)
		for _, i := range *near {
			kind := geom.Sphere
			for i < starts[kind] {
				kind--
			}
			if other := i - starts[kind]; !s.anyNoPawns || !s.bodies[kind][other].Cheats[NoPawns] {
				b.toPawn[kind] = append(b.toPawn[kind], pair{own, other})
			}
		}
	}
}
