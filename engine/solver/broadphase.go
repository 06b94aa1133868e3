package solver

import (
	"slices"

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
	s.anyNoPawns = slices.ContainsFunc(s.batches, func(b batch) bool { return b.anyNoPawns })
	s.pawnIndex.Sort()
	s.threadPool.Run(s.threads, s.pawnIndex.Parts(), s.fillPart)
	s.threadPool.Run(s.threads, s.pawnIndex.Parts(), s.screenPart)

	s.in.blockIndex.Reset(len(s.in.blocks))
	for i := range s.in.blocks {
		s.in.blockIndex.Set(int32(i), &s.in.blocks[i].swept, 0)
	}
	s.in.blockIndex.Build()
}

// collectPairs clears a batch's pair queues and refills them.
func (s *Solver) collectPairs(b *batch, c *controller) {
	for _, kind := range shapes {
		b.toBlock[kind], b.toPawn[kind] = b.toBlock[kind][:0], b.toPawn[kind][:0]
	}
	if len(s.in.blocks) > 0 {
		s.collectBlocks(b, c)
	}
	s.collectPawns(b, c)
}

func (s *Solver) collectBlocks(b *batch, c *controller) {
	for own := b.first; own < b.last; own++ {
		c.near = s.in.blocksNear(c.near, &s.in.bodies[b.kind][own], s.in.moves[b.kind][own].delta)
		for _, i := range c.near {
			kind := s.in.blocks[i].kind
			b.toBlock[kind] = append(b.toBlock[kind], pair{own, i})
		}
	}
}

func (s *Solver) collectPawns(b *batch, c *controller) {
	var box, otherBox geom.Box
	query := broad.Query{Limit: maxPairs, Touches: func(number int32) bool {
		kind, other := s.indexed(number)
		s.in.bodies[kind][other].sweptBounds(&otherBox, s.in.moves[kind][other].delta)
		return box.Touches(&otherBox)
	}}
	offset, pairs := s.offsets[b.kind], c.numbered[:0]
	for own := b.first; own < b.last; own++ {
		if s.ignoresPawns(b.kind, own) {
			continue
		}
		// The neighbours are sorted, so floating-point sums do not depend on where the grid's cells lie.
		if few, count, found := s.pawnIndex.Screened(offset + own); found {
			// All three are written and count are kept, because the CPU could not predict a loop.
			pairs = append(pairs, pair{own, few[0]}, pair{own, few[1]}, pair{own, few[2]})[:len(pairs)+count]
			continue
		}
		s.in.bodies[b.kind][own].sweptBounds(&box, s.in.moves[b.kind][own].delta)
		c.near = s.pawnIndex.Neighbours(c.near, offset+own, query)
		for _, neighbour := range c.near {
			pairs = append(pairs, pair{own, neighbour})
		}
	}
	c.numbered = pairs
	for _, p := range pairs {
		if kind, other := s.indexed(p.other); !s.ignoresPawns(kind, other) {
			b.toPawn[kind] = append(b.toPawn[kind], pair{p.own, other})
		}
	}
}

// ignoresPawns reports whether a pawn has the NoPawns cheat. It usually need not read the pawn.
func (s *Solver) ignoresPawns(kind geom.ShapeKind, i int32) bool {
	return s.anyNoPawns && s.in.bodies[kind][i].cheats[NoPawns]
}
