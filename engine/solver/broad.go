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
		s.blockIndex.Add(b.hull.Bounds(b.at).Swept(b.moved.Scale(-1)), 0)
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
		if len(s.blocks) > 0 && !p.Cheats[NoBlocks] {
			s.collectBlocks(b, own, near)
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

// collectBlocks looks all round a pawn, since one block may slide or shove it into another.
func (s *Solver) collectBlocks(b *batch, own int32, near *[]int32) {
	p := &s.bodies[b.kind][own]
	reach := s.in.moves[b.kind].At(own).by.Len() + s.in.stepCm + 2*skinCm
	*near = s.blockIndex.Near((*near)[:0], p.bounds().Grown(geom.Vec{X: reach, Y: reach, Z: reach}), 0, mostPairs)
	if ride := p.ride - 1; ride >= 0 && int(ride) < len(s.blocks) && !slices.Contains(*near, ride) {
		*near = append(*near, ride)
	}
	slices.Sort(*near)
	for _, i := range *near {
		if k := &s.blocks[i]; k.kind != geom.NoShape && (!k.ranked || p.Priority <= k.priority) {
			b.toBlock[k.kind] = append(b.toBlock[k.kind], pair{own, i})
		}
	}
}
