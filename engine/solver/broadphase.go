package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
)

// maxPairs limits the pairs of one pawn, so that thousands of pawns on one spot cannot fill
// memory.
const maxPairs = 256

// indexPawns puts the swept bounds of a batch's pawns in the broad phase index.
func (s *Solver) indexPawns(bt *batch, moves []move) {
	var box geom.Box
	bodies, offset := s.in.bodies[bt.kind], s.offsets[bt.kind]
	for i := bt.first; i < bt.last; i++ {
		bodies[i].sweptBounds(&box, moves[i].delta)
		s.pawnIndex.Set(offset+i, &box, bodies[i].space)
	}
}

// indexed returns the shape and the index of the pawn that has a number in the broad phase index.
func (s *Solver) indexed(number int32) (geom.ShapeKind, int32) {
	kind := geom.Capsule
	for kind < geom.Sphere && number >= s.offsets[kind+1] {
		kind++
	}
	return kind, number - s.offsets[kind]
}

// buildIndexes builds the broad phase indexes of the pawns and of the blocks.
func (s *Solver) buildIndexes() {
	s.pawnIndex.Build()
	s.threadPool.Run(s.threads, s.pawnIndex.Parts(), s.screenPart)

	s.in.blockIndex.Reset(len(s.in.blocks))
	for i := range s.in.blocks {
		s.in.blockIndex.Set(int32(i), &s.in.blocks[i].swept, 0)
	}
	s.in.blockIndex.Build()
}

// collectPairs clears a batch's pair queues and refills them.
func (s *Solver) collectPairs(b *batch, near *[]int32) {
	for _, kind := range shapes {
		b.toBlock[kind], b.toPawn[kind] = b.toBlock[kind][:0], b.toPawn[kind][:0]
	}
	if len(s.in.blocks) > 0 {
		s.collectBlocks(b, near)
	}
	s.collectPawns(b, near)
}

func (s *Solver) collectBlocks(b *batch, near *[]int32) {
	for own := b.first; own < b.last; own++ {
		*near = s.in.blocksNear(*near, &s.in.bodies[b.kind][own], s.in.moves[b.kind][own].delta)
		for _, i := range *near {
			kind := s.in.blocks[i].kind
			b.toBlock[kind] = append(b.toBlock[kind], pair{own, i})
		}
	}
}

func (s *Solver) collectPawns(b *batch, near *[]int32) {
	var box, otherBox geom.Box
	query := broad.Query{Limit: maxPairs, Touches: func(number int32) bool {
		kind, other := s.indexed(number)
		s.in.bodies[kind][other].sweptBounds(&otherBox, s.in.moves[kind][other].delta)
		return box.Touches(&otherBox)
	}}
	for own := b.first; own < b.last; own++ {
		p, number := &s.in.bodies[b.kind][own], s.offsets[b.kind]+own
		if s.anyNoPawns && p.cheats[NoPawns] {
			continue
		}
		// The neighbours are sorted, so floating-point sums do not depend on where the grid's cells lie.
		neighbours, found := s.pawnIndex.Screened(number)
		if !found {
			p.sweptBounds(&box, s.in.moves[b.kind][own].delta)
			*near = s.pawnIndex.Neighbours(*near, number, query)
			neighbours = *near
		}
		for _, neighbour := range neighbours {
			if kind, other := s.indexed(neighbour); !s.anyNoPawns || !s.in.bodies[kind][other].cheats[NoPawns] {
				b.toPawn[kind] = append(b.toPawn[kind], pair{own, other})
			}
		}
	}
}
