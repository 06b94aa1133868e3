package solver

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
)

// Stage is a part of the chain.
type Stage uint8

// The stages, in order.
const (
	Kinematic Stage = iota
	BroadPhase
	PawnToBlock
	PawnToPawn
	PawnToWorld
)

func (s Stage) String() string {
	return [...]string{"kinematic", "broad phase", "pawn to block", "pawn to pawn", "pawn to world"}[s]
}

// Job is one link of the chain.
type Job struct {
	Stage       Stage
	pawn, other geom.ShapeKind // NoShape where the Stage does not go by it
}

func (j Job) String() string {
	switch j.Stage {
	case PawnToBlock:
		return fmt.Sprint(j.pawn, " to ", j.other, " block")
	case PawnToPawn:
		return fmt.Sprint(j.pawn, " to ", j.other)
	case PawnToWorld:
		return fmt.Sprint(j.pawn, " to world")
	default:
		return j.Stage.String()
	}
}

// Writes reports whether the job writes the moves of a shape, whose buffers
// therefore swap after it.
func (j Job) Writes(kind geom.ShapeKind) bool {
	return j.Stage == Kinematic || j.pawn == kind || j.Stage == PawnToPawn && j.other == kind
}

// Chain returns the jobs, in the order that they run.
func Chain() []Job { return slices.Clone(chain) }

var chain = func() []Job {
	jobs := []Job{{Stage: Kinematic}, {Stage: BroadPhase}}
	for _, pawn := range shapes {
		for _, block := range shapes {
			jobs = append(jobs, Job{PawnToBlock, pawn, block})
		}
	}
	for i, pawn := range shapes {
		for _, other := range shapes[i:] {
			jobs = append(jobs, Job{PawnToPawn, pawn, other})
		}
	}
	for _, pawn := range shapes {
		jobs = append(jobs, Job{Stage: PawnToWorld, pawn: pawn})
	}
	return jobs
}()

var kernels = [...]kernel{Kinematic: kinematic, PawnToBlock: pawnToBlock, PawnToPawn: pawnToPawn, PawnToWorld: pawnToWorld}

// batchPawns is fixed, so that the batches are the same on any number of threads.
const batchPawns = 128

// batch is some pawns of one shape, and their part of the pair queues.
type batch struct {
	span
	kind            geom.ShapeKind
	offset          int32 // from its pawns' numbers to the broad phase's, which go on from one shape to the next
	toBlock, toPawn byShape[[]pair]
}

// pairs returns the queue that a job consumes, and the shape on its other side.
func (b *batch) pairs(j Job) ([]pair, geom.ShapeKind) {
	switch {
	case j.Stage == PawnToBlock:
		return b.toBlock[j.other], j.other
	case j.Stage != PawnToPawn:
		return nil, geom.NoShape
	case j.pawn == b.kind:
		return b.toPawn[j.other], j.other
	}
	return b.toPawn[j.pawn], j.pawn
}

// run runs one job over every batch, then swaps what it wrote.
func (s *Solver) run(j Job) {
	if j.Stage == BroadPhase {
		s.index()
	}
	pairs := batchPawns
	if j.Stage == PawnToBlock || j.Stage == PawnToPawn {
		pairs = s.pairCount(j)
	}
	idle, threads := pairs == 0 || j.pawn != geom.NoShape && len(s.bodies[j.pawn]) == 0, s.threads
	if pairs < batchPawns {
		threads = 1 // waking another would take longer
	}
	s.job = j
	if !idle {
		s.crew.Run(threads, len(s.batches), s.runBatch)
	}
	for _, kind := range shapes {
		switch moves := &s.moves[kind]; {
		case !j.Writes(kind):
		case idle:
			moves.Pass()
		default:
			moves.Swap()
			s.in.moves[kind] = moves.Front()
		}
	}
}

func (s *Solver) batchOfJob(thread, i int) {
	b := &s.batches[i]
	if s.job.Stage == Kinematic && s.pawns != nil {
		s.gather(b) // here, so that the job finds it in the cache
	}
	switch {
	case s.job.Stage == BroadPhase:
		s.collect(b, &s.walkers[thread].near)
	case s.job.Writes(b.kind):
		pairs, other := b.pairs(s.job)
		t := task{span: b.span, kind: b.kind, other: other, pairs: queue{buffer.Read(pairs)}, walker: &s.walkers[thread], probe: s.probe}
		kernels[s.job.Stage](&s.in, t, s.moves[b.kind].Back(b.first, b.last))
	}
}

// pairCount returns how many pairs a job has. For the broad phase, that is all.
func (s *Solver) pairCount(j Job) (count int) {
	if j.Stage == BroadPhase {
		for _, later := range chain[PawnToBlock:] {
			count += s.pairCount(later)
		}
		return count
	}
	for i := range s.batches {
		if b := &s.batches[i]; j.Writes(b.kind) {
			pairs, _ := b.pairs(j)
			count += len(pairs)
		}
	}
	if j.Stage == PawnToPawn {
		return (count + 1) / 2 // each is in two queues
	}
	return count
}
