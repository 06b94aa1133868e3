package replication

const (
	minBatchPairs    = 4096 // the least work that is worth a task of its own
	batchesPerThread = 8    // so that a fast core can take work from a slow core
)

// batch is a range of consecutive sessions. Sessions share nothing that changes, so the outcomes of the
// batches, joined in order, are the same for any number of threads.
type batch struct {
	sessions []*session
	newPairs int
	out      Outcome
}

// runSessions calls work for each session, on up to Config.Threads goroutines. While the calling goroutine takes
// the batches in order it appends to the System's own Outcome, so with one thread nothing is copied.
func (s *System) runSessions(work func(w *worker, session int)) {
	batches, newPairs := s.divideSessions()
	threads := max(min(s.config.Threads, len(batches)), 1)
	s.outcome.reserve(newPairs, newPairs/threads)
	joined := 0
	s.pool.Run(threads, len(batches), func(thread, i int) {
		b, out := &batches[i], &s.outcome
		if b.out.reset(); thread == 0 && i == joined {
			joined++
		} else {
			out = &b.out
			out.reserve(b.newPairs, b.newPairs)
		}
		s.worker(thread).run(b.sessions, out, work)
	})
	for _, b := range batches[joined:] {
		s.outcome.Sent = append(s.outcome.Sent, b.out.Sent...)
		s.outcome.Receipts = append(s.outcome.Receipts, b.out.Receipts...)
		s.outcome.Changes = append(s.outcome.Changes, b.out.Changes...)
	}
}

// worker returns a thread's worker, ready for this tick.
func (s *System) worker(thread int) *worker {
	if s.workers[thread] == nil {
		s.workers[thread] = new(worker)
	}
	w := s.workers[thread]
	w.shared = s.shared
	w.beliefPool.SetListCount(len(s.sessions) / len(s.workers))
	w.entityPool.SetListCount(len(s.sessions) / len(s.workers))
	return w
}

// divideSessions gives each batch about the same number of pairs.
func (s *System) divideSessions() (batches []batch, newPairs int) {
	pairs := 0
	for _, c := range s.sessions {
		pairs += c.pairs
	}
	count := 1
	if s.config.Threads > 1 {
		count = max(min(batchesPerThread*s.config.Threads, pairs/minBatchPairs), 1)
	}
	s.batches = append(s.batches, make([]batch, max(count-len(s.batches), 0))...)
	rest, assigned := s.sessions, 0
	for i := range count {
		b, n := &s.batches[i], 0
		for b.newPairs = 0; n < len(rest) && (i == count-1 || assigned < pairs*(i+1)/count); n++ {
			assigned, b.newPairs = assigned+rest[n].pairs, b.newPairs+rest[n].newPairs()
		}
		b.sessions, rest, newPairs = rest[:n], rest[n:], newPairs+b.newPairs
	}
	return s.batches[:count], newPairs
}
