package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/parallel"
)

// Solver runs the chain of jobs. It holds only reusable buffers, so two Solvers that are given the
// same Scene give the same result. It does not need to be closed. It is not safe for concurrent
// use.
type Solver struct {
	config Config
	in     inputs

	// The data behind in, which is the jobs' read-only view.
	bodies    byShape[[]body]
	requests  byShape[[]request]
	moves     byShape[buffer.Double[move]]
	blocks    []block
	wallIndex wallIndex

	pawns                 []Pawn           // set only during a Step
	active                byShape[[]int32] // the indices of the pawns that take part in the Step
	anyNoPawns            bool             // some active pawn has the NoPawns cheat
	batches               []batch
	pawnIndex, blockIndex broad.Index

	threads                            int
	threadPool                         parallel.Pool
	controllers                        []controller        // by thread
	job                                Job                 // the job that is running
	runBatch, indexBatch, scatterBatch func(thread, i int) // made once, so that a Step allocates nothing
	tracer                             *tracer
}

// New returns a Solver that steps at rate ticks a second. It panics if the Config is invalid or
// the rate is not above 0.
func New(config Config, rate float64) *Solver {
	config.check()
	must.Positive("solver: the rate", rate)
	s := &Solver{config: config, threads: parallel.Threads(config.Threads)}
	s.in.rules = config.atRate(rate)
	s.in.wallIndex = &s.wallIndex
	s.in.blockIndex = &s.blockIndex
	s.controllers = make([]controller, s.threads)
	s.runBatch = s.runJobOnBatch
	s.indexBatch = s.indexPawns
	s.scatterBatch = s.scatter
	return s
}

// Step moves every pawn by one tick. It writes to the Scene's Pawns and Blocks, so nothing else
// may access them until Step returns.
func (s *Solver) Step(scene *Scene) {
	s.in.level = scene.Mesh.Level(s.config.SlopeDeg)
	s.selectPawns(scene.Pawns)
	s.gatherBlocks(scene.Blocks)
	s.wallIndex.update(scene.Walls)
	s.in.walls = buffer.Read(s.wallIndex.walls)

	s.resetMoves()
	for _, j := range chain {
		s.run(j)
	}
	s.threadPool.Run(s.threads, len(s.batches), s.scatterBatch)
	s.pawns = nil
}

// scatter applies the final moves of a batch to the Scene's pawns.
func (s *Solver) scatter(_, batch int) {
	b := &s.batches[batch]
	for i := b.first; i < b.last; i++ {
		p, m := &s.pawns[s.active[b.kind][i]], s.in.moves[b.kind].At(i)
		p.move(m.delta)
		p.groundState = m.groundState
		p.fallCm = s.in.fallCm(p.fallCm, p.Cheats.or(s.config.Cheats))
		if m.standing {
			p.fallCm = 0
		}
	}
}

func (s *Solver) resetMoves() {
	for _, kind := range shapes {
		s.moves[kind].Reset(len(s.bodies[kind]))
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
		s.bodies[kind] = slices.Grow(s.bodies[kind][:0], n)[:n]
		s.requests[kind] = slices.Grow(s.requests[kind][:0], n)[:n]
		s.in.bodies[kind] = buffer.Read(s.bodies[kind])
		s.in.requests[kind] = buffer.Read(s.requests[kind])
		for first := int32(0); first < int32(n); first += batchPawns {
			s.batches = slices.Grow(s.batches, 1)[:len(s.batches)+1]
			b := &s.batches[len(s.batches)-1]
			b.kind = kind
			b.span = span{first, min(first+batchPawns, int32(n))}
			b.offset = offset
		}
		offset += int32(n)
	}
}

// gather copies a batch's pawns from the Scene, so that Explain can repeat the tick after they
// have moved.
func (s *Solver) gather(bt *batch) {
	for i := bt.first; i < bt.last; i++ {
		b, r := &s.bodies[bt.kind][i], &s.requests[bt.kind][i]
		b.pawn = s.active[bt.kind][i]
		p := &s.pawns[b.pawn]
		b.origin = geom.Vec{X: float64(p.pos.X), Y: float64(p.pos.Y)}
		b.at = p.at
		b.hull = p.hull
		b.Traits = p.Traits
		b.platform = p.platform
		b.space = p.Space
		b.wary = p.Wary
		b.Cheats = p.Cheats.or(s.config.Cheats)
		r.delta = p.Request
		r.fallCm = p.fallCm
		r.groundState = p.groundState
		r.cheats = b.Cheats
	}
}

func (s *Solver) gatherBlocks(blocks []Block) {
	s.blocks = s.blocks[:0]
	for len(blocks) > 0 && blocks[len(blocks)-1].Shape.Kind == geom.NoShape {
		blocks = blocks[:len(blocks)-1] // so that a scene with only empty entries costs nothing
	}
	for i := range blocks {
		b := &blocks[i]
		b.advance()
		s.blocks = append(s.blocks, block{
			kind: b.read.Shape.Kind, hull: hull.Of(b.read.Shape), at: b.read.At.Vec(), moved: b.read.At.Vec().Sub(b.before.At.Vec()),
			turnedDeg: b.read.Shape.YawDeg - b.before.Shape.YawDeg, priority: b.Priority, ranked: b.Ranked,
		})
	}
	s.in.blocks = buffer.Read(s.blocks)
}
