package replication

import (
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/internal/sparse"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// worker is what one goroutine needs to run sessions.
type worker struct {
	shared
	sessions []*session // of the current batch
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

// run calls work for some sessions, which append to out.
func (w *worker) run(sessions []*session, out *Outcome, work func(w *worker, session int)) {
	w.sessions, w.out = sessions, *out
	for i, c := range w.sessions {
		c.worker = w
		work(w, i)
	}
	*out, w.out = w.out, Outcome{}
}

// prefetch starts to load the memory of the two sessions after a session (software pipelining). In a large
// world every list of a session misses the CPU cache, and so does the state of every entity that it sees.
func (w *worker) prefetch(session int, sight Sight) {
	const group = 16
	if w.following = nil; session+2 >= len(w.sessions) {
		return
	}
	if session%group == 0 { // a Sight cannot be prefetched, but the cache misses of a tight loop overlap
		for _, c := range w.sessions[session+2 : min(session+2+group, len(w.sessions))] {
			if w.isPlayer(c.player) {
				sight.Visible(c.player)
			}
		}
	}
	next, later := w.sessions[session+1], w.sessions[session+2]
	if w.following = next.entities; w.isPlayer(next.player) {
		simd.PrefetchEach(w.latest, sight.Visible(next.player))
	}
	if w.isPlayer(later.player) {
		simd.Prefetch(sight.Visible(later.player))
		simd.Prefetch(w.latest[later.player:][:1])
	}
	simd.Prefetch(later.entities)
	simd.Prefetch(later.client.Beliefs)
	simd.Prefetch(later.up.bytes[:cap(later.up.bytes)])
	simd.Prefetch(later.up.inFlight[:cap(later.up.inFlight)])
}
