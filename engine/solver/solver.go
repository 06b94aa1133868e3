package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/parallel"
)

// Solver runs the chain of jobs. It holds only reusable buffers, so two Solvers that are given the
// same Scene give the same result. It does not need to be closed. It is not safe for concurrent
// use.
type Solver struct {
	config Config
	in     inputs

	moves      byShape[buffer.Double[move]]
	pawns      []Pawn           // set only during a Step
	active     byShape[[]int32] // the indices of the pawns that take part in the Step
	anyNoPawns bool             // some active pawn has the NoPawns cheat
	batches    []batch
	pawnIndex  broad.Index
	offsets    byShape[int32] // added to a pawn's index to get its number in pawnIndex, which counts all shapes

	threads              int
	threadPool           parallel.Pool
	controllers          []controller        // by thread
	job                  Job                 // the job that is running
	runBatch, screenPart func(thread, i int) // made once, so that a Step allocates nothing
	tracer               *tracer
}

// New returns a Solver that steps at rate ticks a second. It panics if the Config is invalid or
// the rate is not above 0.
func New(config Config, rate float64) *Solver {
	config.check()
	must.Positive("solver: the rate", rate)
	s := &Solver{config: config, threads: parallel.Threads(config.Threads)}
	s.in.rules = config.atRate(rate)
	s.controllers = make([]controller, s.threads)
	s.runBatch = s.runJobOnBatch
	s.screenPart = func(_, part int) { s.pawnIndex.Screen(part) }
	return s
}

// Step moves every pawn by one tick. It writes to the Scene's Pawns and Blocks, so nothing else
// may access them until Step returns.
func (s *Solver) Step(scene *Scene) {
	s.in.level = scene.Mesh.Level(s.config.SlopeDeg)
	s.selectPawns(scene.Pawns)
	s.gatherBlocks(scene.Blocks)
	s.in.wallIndex.update(scene.Walls)

	s.resetMoves()
	for _, j := range chain {
		s.run(j)
	}
	s.pawns = nil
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

func (s *Solver) resetMoves() {
	for _, kind := range shapes {
		s.moves[kind].Reset(len(s.in.bodies[kind]))
	}
}

// selectPawns finds the pawns that take part in the Step, and splits them into batches by shape.
func (s *Solver) selectPawns(pawns []Pawn) {
	for _, kind := range shapes {
		s.active[kind] = s.active[kind][:0]
	}
	s.anyNoPawns = s.config.Cheats[NoPawns]
	for i := range pawns {
		p := &pawns[i]
		fallen := s.in.level != nil && p.at.Z <= s.in.bottomCm()
		if p.kind != geom.NoShape && !p.Held && !fallen {
			s.active[p.kind] = append(s.active[p.kind], int32(i))
			s.anyNoPawns = s.anyNoPawns || p.Cheats[NoPawns]
		}
	}

	// The batches are reused in place, because they own the memory of their queues.
	s.pawns, s.batches = pawns, s.batches[:0]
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

// gather copies a batch's pawns from the Scene, so that Explain can repeat the tick after they
// have moved.
func (s *Solver) gather(bt *batch) {
	bodies, requests, active := s.in.bodies[bt.kind], s.in.requests[bt.kind], s.active[bt.kind]
	bt.profiles = bt.profiles[:0]
	var last *profile
	for i := bt.first; i < bt.last; i++ {
		p, b, r := &s.pawns[active[i]], &bodies[i], &requests[i]
		if last == nil || !last.describes(p) {
			bt.profiles = append(bt.profiles, profileOf(p, s.config.Cheats))
			last = &bt.profiles[len(bt.profiles)-1]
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
