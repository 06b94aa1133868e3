// This file copies the Scene into the jobs' inputs, and their results back.

package solver

import (
	"slices"

	"aoiviz/engine/geom"
)

// selectPawns finds the pawns that take part in the Step, and splits them into batches by shape.
func (s *Solver) selectPawns(pawns []Pawn) {
	for _, kind := range shapes {
		s.active[kind] = s.active[kind][:0]
	}
	s.pawns, s.kinds = pawns, slices.Grow(s.kinds[:0], len(pawns))[:len(pawns)]
	s.threadPool.Run(s.threads, (len(pawns)+partPawns-1)/partPawns, s.classifyPart)
	for i, kind := range s.kinds {
		if kind != geom.NoShape {
			s.active[kind] = append(s.active[kind], int32(i))
		}
	}

	// The batches are reused in place, because they own the memory of their queues.
	s.batches = s.batches[:0]
	offset := int32(0)
	for _, kind := range shapes {
		n := len(s.active[kind])
		s.in.bodies[kind] = slices.Grow(s.in.bodies[kind][:0], n)[:n]
		s.in.requests[kind] = slices.Grow(s.in.requests[kind][:0], n)[:n]
		for first := int32(0); first < int32(n); first += batchPawns {
			s.batches = slices.Grow(s.batches, 1)[:len(s.batches)+1]
			b := &s.batches[len(s.batches)-1]
			b.kind = kind
			b.span = span{first, min(first+batchPawns, int32(n))}
		}
		s.offsets[kind] = offset
		offset += int32(n)
	}
	s.pawnIndex.Reset(int(offset))
}

// partPawns is how many pawns one call of classify handles.
const partPawns = 2048

// classify fills in one part of s.kinds. It is the first to read the pawns, which is slow enough to
// share between threads.
func (s *Solver) classify(_, part int) {
	for i := part * partPawns; i < min((part+1)*partPawns, len(s.pawns)); i++ {
		p := &s.pawns[i]
		s.kinds[i] = p.kind
		if fallen := s.in.level != nil && p.at.Z <= s.in.bottomCm(); p.Held || fallen {
			s.kinds[i] = geom.NoShape
		}
	}
}

// gather copies a batch's pawns from the Scene, so that Explain can repeat the tick after they
// have moved.
func (s *Solver) gather(bt *batch) {
	bodies, requests, active := s.in.bodies[bt.kind], s.in.requests[bt.kind], s.active[bt.kind]
	bt.profiles, bt.anyNoPawns = bt.profiles[:0], false
	var last *profile
	for i := bt.first; i < bt.last; i++ {
		p, b, r := &s.pawns[active[i]], &bodies[i], &requests[i]
		if last == nil || !last.describes(p) {
			bt.profiles = append(bt.profiles, profileOf(p, s.config.Cheats))
			last = &bt.profiles[len(bt.profiles)-1]
			bt.anyNoPawns = bt.anyNoPawns || last.cheats[NoPawns]
		}
		b.profile, b.pawn = last, active[i]
		b.x, b.y, b.at, b.platform = p.pos.X, p.pos.Y, p.at, p.platform
		r.x, r.y, r.fallCm, r.groundState = p.Request.X, p.Request.Y, p.fallCm, p.groundState
	}
}

func (s *Solver) gatherBlocks(blocks []Block) {
	s.in.blocks = s.in.blocks[:0]
	for len(blocks) > 0 && blocks[len(blocks)-1].Shape.Kind == geom.NoShape {
		blocks = blocks[:len(blocks)-1] // so that a scene with only empty entries costs nothing
	}
	for i := range blocks {
		blocks[i].advance()
		s.in.blocks = append(s.in.blocks, blockOf(&blocks[i]))
	}
}

// scatter applies the final moves of a batch to the Scene's pawns.
func (s *Solver) scatter(bt *batch, moves []move) {
	bodies := s.in.bodies[bt.kind]
	for i := bt.first; i < bt.last; i++ {
		b, m := &bodies[i], &moves[i]
		p := &s.pawns[b.pawn]
		p.move(m.delta)
		p.groundState = m.groundState
		if m.standing {
			p.fallCm = 0
		} else {
			p.fallCm = s.in.fallCm(p.fallCm, &b.cheats)
		}
	}
}
