package solver

import (
	"slices"

	"aoiviz/engine/geom"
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

// run runs one job over every batch, then swaps the buffers that the job wrote.
func (s *Solver) run(j Job) {
	if j.Stage == BroadPhase {
		s.buildIndexes()
	}
	pairs := batchPawns
	if j.Stage == PawnToBlock || j.Stage == PawnToPawn {
		pairs = s.pairCount(j)
	}
	idle := pairs == 0 || j.pawn != geom.NoShape && len(s.in.bodies[j.pawn]) == 0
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

// runJobOnBatch also does the work just before and after the job, while the batch is in the cache.
func (s *Solver) runJobOnBatch(thread, i int) {
	b := &s.batches[i]
	if s.job.Stage == BroadPhase {
		s.collectPairs(b, &s.controllers[thread])
		return
	}
	if !s.job.Writes(b.kind) {
		return
	}
	t := task{span: b.span, kind: b.kind, back: s.moves[b.kind].Back(), controller: &s.controllers[thread], tracer: s.tracer}
	t.pairs, t.other = b.pairs(s.job)
	switch explaining := s.tracer != nil; s.job.Stage {
	case Kinematic:
		if !explaining {
			s.gather(b)
		}
		kinematic(&s.in, &t)
		s.indexPawns(b, t.back)
	case PawnToBlock:
		pawnToBlock(&s.in, &t)
	case PawnToPawn:
		pawnToPawn(&s.in, &t)
	case PawnToWorld:
		pawnToWorld(&s.in, &t)
		if !explaining {
			s.scatter(b, t.back)
		}
	case BroadPhase:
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
	back  []move // the whole back buffer; the task must write its own span, and nothing else

	controller *controller // belongs to the thread
	tracer     *tracer     // nil unless a pawn is being explained
}

// keepMoves starts the task's part of the back buffer as a copy of the front buffer.
func (t *task) keepMoves(in *inputs) { copy(t.back[t.first:t.last], in.moves[t.kind][t.first:t.last]) }
