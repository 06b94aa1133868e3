package solver

import "aoiviz/engine/geom"

// mostPairs bounds a pawn's queues, so that thousands on one spot cannot fill memory.
const mostPairs = 256

// file puts all that a batch's pawns cover on this tick in the index.
func (s *Solver) file(_, batch int) {
	var box geom.Box
	of := &s.batches[batch]
	for i := of.first; i < of.last; i++ {
		b := &s.bodies[of.kind][i]
		b.cover(&box, s.in.moves[of.kind].At(i).by)
		s.pawnIndex.Set(of.offset+i, &box, b.space)
	}
}

// index files every pawn and block.
func (s *Solver) index() {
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

// collect clears a batch's pair queues and refills them.
func (s *Solver) collect(b *batch, near *[]int32) {
	var starts byShape[int32]
	for _, kind := range shapes {
		b.toBlock[kind], b.toPawn[kind] = b.toBlock[kind][:0], b.toPawn[kind][:0]
		starts[kind] = starts[kind-1] + int32(len(s.bodies[kind-1]))
	}
	for own := b.first; own < b.last; own++ {
		p := &s.bodies[b.kind][own]
		if len(s.blocks) > 0 {
			*near = s.in.blocksNear(*near, p, s.in.moves[b.kind].At(own).by)
			for _, i := range *near {
				b.toBlock[s.blocks[i].kind] = append(b.toBlock[s.blocks[i].kind], pair{own, i})
			}
		}
		if s.phantoms && p.Cheats[NoPawns] {
			continue
		}
		*near = s.pawnIndex.Neighbours(*near, b.offset+own, mostPairs) // in order, so sums do not depend on where the cells fall
		for _, i := range *near {
			kind := geom.Sphere
			for i < starts[kind] {
				kind--
			}
			if other := i - starts[kind]; !s.phantoms || !s.bodies[kind][other].Cheats[NoPawns] {
				b.toPawn[kind] = append(b.toPawn[kind], pair{own, other})
			}
		}
	}
}
