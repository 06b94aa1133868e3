package solver

import (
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
	kinds      []geom.ShapeKind // by pawn: its shape, or NoShape if it takes no part in the Step
	active     byShape[[]int32] // the indices of the pawns that take part in the Step
	anyNoPawns bool             // some active pawn has the NoPawns cheat
	batches    []batch
	pawnIndex  broad.Index
	offsets    byShape[int32] // added to a pawn's index to get its number in pawnIndex, which counts all shapes

	threads     int
	threadPool  parallel.Pool
	controllers []controller // by thread
	job         Job          // the job that is running
	tracer      *tracer

	// The tasks for threadPool. They are made once, so that a Step allocates nothing.
	classifyPart, runBatch, fillPart, screenPart func(thread, i int)
}

// New returns a Solver that steps at rate ticks a second. It panics if the Config is invalid or
// the rate is not above 0.
func New(config Config, rate float64) *Solver {
	config.check()
	must.Positive("solver: the rate", rate)
	s := &Solver{config: config, threads: parallel.Threads(config.Threads)}
	s.in.rules = config.atRate(rate)
	s.controllers = make([]controller, s.threads)
	s.classifyPart, s.runBatch = s.classify, s.runJobOnBatch
	s.fillPart = func(_, part int) { s.pawnIndex.Fill(part) }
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

func (s *Solver) resetMoves() {
	for _, kind := range shapes {
		s.moves[kind].Reset(len(s.in.bodies[kind]))
	}
}
