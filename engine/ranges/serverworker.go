package ranges

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// serverWorker is one of a Server's goroutines. Other goroutines touch only its
// queue and scanQueued.
type serverWorker[ID comparable] struct {
	id     int
	server *Server[ID]
	thread thread

	queue      chan world.Slot // entities to relocate, or scanRequest; it has room for all of them
	scanQueued atomic.Bool

	placed     map[world.Slot]grid.Placement // the worker's entities, as it last published them
	tombstones []tombstone                   // oldest first
}

// scanRequest is the entry in a serverWorker's queue that asks for a scan.
const scanRequest = world.Nobody

// tombstone is the slot of an entity that has despawned, but may still be in a replica.
type tombstone struct {
	slot world.Slot
	pops depotHeads // a replica that has synced this far has applied the entity's Pop
}

func newServerWorker[ID comparable](s *Server[ID], id int) *serverWorker[ID] {
	w := &serverWorker[ID]{
		id: id, server: s, queue: make(chan world.Slot, len(s.entities)+1), placed: map[world.Slot]grid.Placement{},
	}
	for _, ch := range s.channels {
		w.thread = append(w.thread, ch.workers[id])
	}
	w.thread.bind()
	return w
}

func (w *serverWorker[ID]) enqueue(slot world.Slot) {
	w.server.backlog.add()
	w.queue <- slot
}

func (w *serverWorker[ID]) requestScan() {
	if !w.scanQueued.Swap(true) {
		w.enqueue(scanRequest)
	}
}

func (w *serverWorker[ID]) run() {
	ticker := time.NewTicker(idleSleep)
	defer ticker.Stop()
	for {
		select {
		case slot := <-w.queue:
			if slot == scanRequest {
				w.scan()
			} else {
				w.relocate(slot)
			}
			w.server.backlog.done()
		case <-ticker.C:
			w.thread.idle()
			w.freeTombstones()
		case <-w.server.stop:
			return
		}
	}
}

func (w *serverWorker[ID]) relocate(slot world.Slot) {
	entity, from := &w.server.entities[slot], w.placed[slot]
	if !from.Present {
		w.waitForOldGeneration(entity.id)
	}
	to := entity.takeTarget()
	entity.lastMove.Store(moveInProgress)
	heads := w.thread.relocate(slot, from, to)
	entity.lastMove.Store(int64(heads[Visual]))
	w.placed[slot] = to
	if !to.Present {
		delete(w.placed, slot)
		w.tombstones = append(w.tombstones, tombstone{slot: slot, pops: heads})
		w.server.backlog.add()
	}
}

// waitForOldGeneration waits until no earlier generation of an id can get an event.
// The handler sees only ids, so it would apply a late Leave to the new generation.
func (w *serverWorker[ID]) waitForOldGeneration(id ID) {
	for slices.ContainsFunc(w.tombstones, func(t tombstone) bool { return w.server.entities[t.slot].id == id }) {
		w.thread.idle()
		w.freeTombstones()
		runtime.Gosched()
	}
}

func (w *serverWorker[ID]) scan() {
	w.scanQueued.Store(false)
	scanner := w.server.channels[Visual].scanners[w.id]
	for slot := range w.placed {
		w.thread.idle() // A long scan must not let another channel's depot fill up.
		scanner.scan(slot, w)
	}
}

// lastMove implements moveTracker.
func (w *serverWorker[ID]) lastMove(entity world.Slot) depot.Index {
	return depot.Index(w.server.entities[entity].lastMove.Load())
}

// freeTombstones frees the slots whose Pop every worker has read. Until then a
// stale replica can still fire Enter for the despawned entity, so it fires Leave
// for the entity's pairs again before it frees the slot.
func (w *serverWorker[ID]) freeTombstones() {
	for ; len(w.tombstones) > 0; w.tombstones = w.tombstones[1:] {
		t := w.tombstones[0]
		for c, worker := range w.thread {
			if worker.channel.depot.Freed() < t.pops[c] {
				return
			}
		}
		for _, worker := range w.thread {
			worker.endPairs(t.slot, nil)
		}
		w.server.mu.Lock()
		w.server.free = append(w.server.free, t.slot)
		w.server.mu.Unlock()
		w.server.backlog.done()
	}
}
