package solver

import (
	"slices"

	"aoiviz/engine/geom"
)

// mostPairs bounds a pawn's queues, so that thousands on one spot cannot fill memory.
const mostPairs = 256

// index files all that each pawn and block covers on this tick. Pawns are
// numbered on from one shape to the next.
func (s *Solver) index() {
	s.pawnIndex.Reset()
	for _, kind := range shapes {
		for i := range s.bodies[kind] {
			b := &s.bodies[kind][i]
			s.pawnIndex.Add(b.bounds().Swept(s.in.moves[kind].At(int32(i)).by), b.space)
		}
	}
	s.pawnIndex.Build()

	s.blockIndex.Reset()
	for i := range s.blocks {
		b := &s.blocks[i]
		bounds := b.hull.Bounds(b.at)
		if b.turnedDeg != 0 {
			half := bounds.Max.Sub(b.at).Flat()
			bounds = bounds.Grown(geom.Vec{X: half.Len(), Y: half.Len()}.Sub(half))
		}
		s.blockIndex.Add(bounds.Swept(b.moved.Scale(-1)), 0)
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
		*near = s.in.blocksNear(*near, p, s.in.moves[b.kind].At(own).by)
		for _, i := range *near {
			b.toBlock[s.blocks[i].kind] = append(b.toBlock[s.blocks[i].kind], pair{own, i})
		}
		if p.Cheats[NoPawns] {
			continue
		}
		self := starts[b.kind] + own
		*near = s.pawnIndex.Near((*near)[:0], s.pawnIndex.Box(self), p.space, mostPairs)
		slices.Sort(*near) // sums must not depend on where the cells fall
		for _, i := range *near {
			kind := geom.Sphere
			for i < starts[kind] {
				kind--
			}
			if other := i - starts[kind]; i != self && !s.bodies[kind][other].Cheats[NoPawns] {
				b.toPawn[kind] = append(b.toPawn[kind], pair{own, other})
			}
		}
	}
}
