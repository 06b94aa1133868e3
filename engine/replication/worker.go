package replication

import (
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/internal/sparse"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// minWorkerPairs is the least work that is worth another goroutine.
const minWorkerPairs = 4096

// worker runs a range of consecutive sessions on one goroutine. Sessions share nothing that changes, so the
// workers' outcomes, joined in order, are the same for any number of workers.
type worker struct {
	shared
	sessions []*session
	out      Outcome

	// These find the current session's entities and its client's beliefs by Serial. The counts say how
	// many have been set.
	entityIndex, beliefIndex        sparse.Index
	entitiesIndexed, beliefsIndexed int

	following  []replicatedEntity // of the next session, only for prefetching
	message    wire.Message
	replies    []reply // from the current client
	values     valueCache
	beliefPool pool.Pool[Belief]
	entityPool pool.Pool[replicatedEntity]
	scratch    struct {
		slots    []world.Slot
		grants   []world.FieldSet
		entities []replicatedEntity
		due      []int32
		bytes    []byte
	}
}

// runSessions calls work for each session, on up to Config.Threads goroutines. The first worker appends
// to the System's own Outcome, so with one thread nothing is copied.
func (s *System) runSessions(work func(w *worker, session int)) {
	workers := s.assignSessions()
	workers[0].out = s.outcome
	s.pool.Run(len(workers), len(workers), func(_, i int) { workers[i].run(work) })
	s.outcome, workers[0].out = workers[0].out, Outcome{}
	for _, w := range workers[1:] {
		s.outcome.Sent = append(s.outcome.Sent, w.out.Sent...)
		s.outcome.Receipts = append(s.outcome.Receipts, w.out.Receipts...)
		s.outcome.Changes = append(s.outcome.Changes, w.out.Changes...)
	}
}

// assignSessions gives each worker about the same number of pairs.
func (s *System) assignSessions() []*worker {
	pairs, newPairs := 0, 0
	for _, c := range s.sessions {
		pairs, newPairs = pairs+c.pairs, newPairs+c.newPairs()
	}
	count := max(min(s.config.Threads, pairs/minWorkerPairs), 1)
	for len(s.workers) < count {
		s.workers = append(s.workers, new(worker))
	}
	rest, assigned := s.sessions, 0
	for i, w := range s.workers[:count] {
		n, ownNewPairs := 0, 0
		for ; n < len(rest) && (i == count-1 || assigned < pairs*(i+1)/count); n++ {
			assigned, ownNewPairs = assigned+rest[n].pairs, ownNewPairs+rest[n].newPairs()
		}
		w.shared, w.sessions, rest = s.shared, rest[:n], rest[n:]
		if w.out.reset(); i > 0 {
			w.out.reserve(ownNewPairs, ownNewPairs)
		} else {
			s.outcome.reserve(newPairs, ownNewPairs)
		}
	}
	return s.workers[:count]
}

func (w *worker) run(work func(w *worker, session int)) {
	w.beliefPool.SetListCount(len(w.sessions))
	w.entityPool.SetListCount(len(w.sessions))
	for i, c := range w.sessions {
		c.worker = w
		work(w, i)
	}
}

// prefetch starts to load the memory of the two sessions after a session (software pipelining). In a large
// world every list of a session misses the CPU cache, and so does the state of every entity that it sees.
func (w *worker) prefetch(session int, sight Sight) {
	if w.following = nil; session+2 >= len(w.sessions) {
		return
	}
	next, later := w.sessions[session+1], w.sessions[session+2]
	if w.following = next.entities; w.isPlayer(next.player) {
		simd.PrefetchEach(w.latest, sight.Visible(next.player))
	}
	if w.isPlayer(later.player) {
		simd.Prefetch(sight.Visible(later.player))
	}
	simd.Prefetch(later.entities)
	simd.Prefetch(later.client.Beliefs)
	simd.Prefetch(later.up.bytes[:cap(later.up.bytes)])
	simd.Prefetch(later.up.inFlight[:cap(later.up.inFlight)])
}
