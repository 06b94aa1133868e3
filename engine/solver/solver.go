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

// Solver runs the chain. It holds buffers and no state: two that are given the same
// Scene do the same with it. It needs no closing, and is for one goroutine at a time.
type Solver struct {
	config Config
	in     inputs

	// What in lets the jobs read.
	bodies   byShape[[]body]
	requests byShape[[]request]
	moves    byShape[buffer.Double[move]]
	blocks   []block
	fences   fences

	pawns                 []Pawn           // during a Step
	roll                  byShape[[]int32] // of those, the ones that take part
	phantoms              bool             // some of them pass through the rest
	batches               []batch
	pawnIndex, blockIndex broad.Index

	threads                            int
	threadPool                         parallel.Pool
	walkers                            []walker            // by thread
	job                                Job                 // that is running
	runBatch, indexBatch, scatterBatch func(thread, i int) // made once, so that a Step allocates nothing
	probe                              *probe
}

// New returns a Solver that steps at rate ticks a second. It panics on a bad Config, or
// a rate that is not above 0.
func New(config Config, rate float64) *Solver {
	config.check()
	must.Positive("solver: the rate", rate)
	s := &Solver{config: config, threads: parallel.Threads(config.Threads)}
	s.in.rules = config.at(rate)
	s.in.fences = &s.fences
	s.in.yard = &s.blockIndex
	s.walkers = make([]walker, s.threads)
	s.runBatch = s.batchOfJob
	s.indexBatch = s.file
	s.scatterBatch = s.scatter
	return s
}

// Step moves every pawn by one tick. It writes to the Scene's Pawns and Blocks, which
// nothing else may touch until it returns.
func (s *Solver) Step(scene *Scene) {
	s.in.level = scene.Mesh.Level(s.config.SlopeDeg)
	s.callRoll(scene.Pawns)
	s.gatherBlocks(scene.Blocks)
	s.fences.update(scene.Walls)
	s.in.walls = buffer.Read(s.fences.walls)

	s.rewind()
	for _, j := range chain {
		s.run(j)
	}
	s.threadPool.Run(s.threads, len(s.batches), s.scatterBatch)
	s.pawns = nil
}

// scatter moves a batch's pawns.
func (s *Solver) scatter(_, batch int) {
	b := &s.batches[batch]
	for i := b.first; i < b.last; i++ {
		p, m := &s.pawns[s.roll[b.kind][i]], s.in.moves[b.kind].At(i)
		p.move(m.by)
		p.stance = m.stance
		p.fallCm = s.in.fallCm(p.fallCm, p.Cheats.or(s.config.Cheats))
		if m.standing {
			p.fallCm = 0
		}
	}
}

func (s *Solver) rewind() {
	for _, kind := range shapes {
		s.moves[kind].Reset(len(s.bodies[kind]))
	}
}

// callRoll sorts the pawns that take part into batches.
func (s *Solver) callRoll(pawns []Pawn) {
	for _, kind := range shapes {
		s.roll[kind] = s.roll[kind][:0]
	}
	s.phantoms = s.config.Cheats[NoPawns]
	for i := range pawns {
		p := &pawns[i]
		fallen := s.in.level != nil && p.at.Z <= s.in.bottomCm()
		if p.kind != geom.NoShape && !p.Held && !fallen {
			s.roll[p.kind] = append(s.roll[p.kind], int32(i))
			s.phantoms = s.phantoms || p.Cheats[NoPawns]
		}
	}

	// The batches are reused in place, since they own their queues' memory.
	s.pawns, s.batches = pawns, s.batches[:0]
	offset := int32(0)
	for _, kind := range shapes {
		n := len(s.roll[kind])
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

// gather copies a batch's pawns, so that the tick can be explained after they have moved.
func (s *Solver) gather(of *batch) {
	for i := of.first; i < of.last; i++ {
		b, r := &s.bodies[of.kind][i], &s.requests[of.kind][i]
		b.pawn = s.roll[of.kind][i]
		p := &s.pawns[b.pawn]
		b.origin = geom.Vec{X: float64(p.pos.X), Y: float64(p.pos.Y)}
		b.at = p.at
		b.hull = p.hull
		b.Traits = p.Traits
		b.ride = p.ride
		b.space = p.Space
		b.wary = p.Wary
		b.Cheats = p.Cheats.or(s.config.Cheats)
		r.by = p.Request
		r.fallCm = p.fallCm
		r.stance = p.stance
		r.cheats = b.Cheats
	}
}

func (s *Solver) gatherBlocks(blocks []Block) {
	s.blocks = s.blocks[:0]
	for len(blocks) > 0 && blocks[len(blocks)-1].Shape.Kind == geom.NoShape {
		blocks = blocks[:len(blocks)-1] // so that a scene with only holes pays nothing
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
