package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
)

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

// run runs one job over every batch, then swaps the buffers that the job wrote.
func (s *Solver) run(j Job) {
	if j.Stage == BroadPhase {
		s.buildIndexes()
	}
	pairs := batchPawns
	if j.Stage == PawnToBlock || j.Stage == PawnToPawn {
		pairs = s.pairCount(j)
	}
	idle := pairs == 0 || j.pawn != geom.NoShape && len(s.bodies[j.pawn]) == 0
	threads := s.threads
	if pairs < batchPawns {
		threads = 1 // waking another thread would take longer than the work
	}
	s.job = j
	if !idle {
		s.threadPool.Run(threads, len(s.batches), s.runBatch)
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

func (s *Solver) runJobOnBatch(thread, i int) {
	b := &s.batches[i]
	if s.job.Stage == Kinematic && s.pawns != nil {
		s.gather(b) // gather here, so that the job finds the data in the cache
	}
	switch {
	case s.job.Stage == BroadPhase:
		s.collectPairs(b, &s.controllers[thread].near)
	case s.job.Writes(b.kind):
		pairs, other := b.pairs(s.job)
		t := task{
			span: b.span, kind: b.kind, other: other, pairs: queue{buffer.Read(pairs)},
			controller: &s.controllers[thread], tracer: s.tracer,
		}
		kernels[s.job.Stage](&s.in, t, s.moves[b.kind].Back(b.first, b.last))
	}
}

// pairCount returns how many pairs a job has. For the broad phase, it returns the pairs of all
// jobs.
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
		return (count + 1) / 2 // each pair is in two queues
	}
	return count
}

// task is one job's work on one batch.
type task struct {
	span  // the range of pawns
	kind  geom.ShapeKind
	other geom.ShapeKind // the shape on the other side of each pair
	pairs queue

	controller *controller // belongs to the thread
	tracer     *tracer     // nil unless a pawn is being explained
}

// kernel is the function that does a job's work on one batch.
type kernel func(in *inputs, t task, back buffer.Span[move])
