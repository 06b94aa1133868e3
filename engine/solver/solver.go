package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/broad"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/internal/parallel"
)

// Solver runs the chain. It holds buffers and no state: two that are given the
// same Scene do the same with it. It is for one goroutine at a time.
type Solver struct {
	config Config
	in     inputs

	// What in lets the jobs read.
	bodies byShape[[]body]
	moves  byShape[buffer.Double[move]]
	blocks []block
	walls  []Wall
	fences octree.Tree

	batches               []batch
	pawnIndex, blockIndex broad.Index

	threads  int
	crew     parallel.Crew
	walkers  []walker // by thread
	job      Job      // that is running
	runBatch func(thread, i int)
	probe    *probe
}

// New returns a Solver that steps at rate ticks a second.
func New(config Config, rate float64) *Solver {
	s := &Solver{config: config, threads: parallel.Threads(config.Threads)}
	s.in.rules, s.in.fences, s.in.yard = config.at(rate), &s.fences, &s.blockIndex
	s.walkers, s.runBatch = make([]walker, s.threads), s.batchOfJob
	return s
}

// Step moves every pawn by one tick.
func (s *Solver) Step(scene *Scene) {
	s.in.level = scene.Mesh.Level(s.config.SlopeDeg)
	s.gatherPawns(scene.Pawns)
	s.gatherBlocks(scene.Blocks)
	s.gatherWalls(scene.Walls)

	s.rewind()
	for _, j := range chain {
		s.run(j)
	}

	for _, kind := range shapes {
		for i := range s.bodies[kind] {
			p, m := &scene.Pawns[s.bodies[kind][i].pawn], s.in.moves[kind].At(int32(i))
			p.move(m.by)
			p.stance = m.stance
			if p.fallCm = s.in.fallCm(&s.bodies[kind][i]); m.standing {
				p.fallCm = 0
			}
		}
	}
}

func (s *Solver) rewind() {
	for _, kind := range shapes {
		s.moves[kind].Reset(len(s.bodies[kind]))
	}
}

func (s *Solver) gatherPawns(pawns []Pawn) {
	for _, kind := range shapes {
		s.bodies[kind] = s.bodies[kind][:0]
	}
	for i := range pawns {
		p := &pawns[i]
		if lost := s.in.level != nil && p.at.Z <= s.in.bottomCm(); p.kind == geom.NoShape || p.Held || lost {
			continue
		}
		b := body{origin: p.pos.Vec().Flat(), at: p.at, hull: p.hull, request: p.Request, fallCm: p.fallCm, stance: p.stance, Traits: p.Traits, pawn: int32(i), space: p.Space, wary: p.Wary}
		b.Cheats = b.Cheats.or(s.config.Cheats)
		s.bodies[p.kind] = append(s.bodies[p.kind], b)
	}

	// The batches are reused in place, since they own their queues' memory.
	s.batches = s.batches[:0]
	for _, kind := range shapes {
		s.in.bodies[kind] = buffer.Read(s.bodies[kind])
		for first, n := int32(0), int32(len(s.bodies[kind])); first < n; first += batchPawns {
			s.batches = slices.Grow(s.batches, 1)[:len(s.batches)+1]
			b := &s.batches[len(s.batches)-1]
			b.kind, b.span = kind, span{first, min(first+batchPawns, n)}
		}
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

func (s *Solver) gatherWalls(walls []Wall) {
	if !slices.EqualFunc(walls, s.walls, func(a, b Wall) bool { return a.From == b.From && a.To == b.To }) {
		all := make([]int32, len(walls))
		for i := range all {
			all[i] = int32(i)
		}
		s.fences = octree.Build(all, func(i int32) geom.Box {
			from := walls[i].From.Vec().Flat()
			return geom.Box{Min: from, Max: from}.With(walls[i].To.Vec().Flat())
		})
	}
	s.walls = append(s.walls[:0], walls...)
	s.in.walls = buffer.Read(s.walls)
}
