package ranges

import (
	"math"
	"sync"
	"sync/atomic"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// serverEntity is a Server's record of one entity.
type serverEntity[ID comparable] struct {
	// These are written only while the slot is free.
	id     ID
	worker *serverWorker[ID]

	mu     sync.Mutex
	target grid.Placement // where the user last put the entity
	queued bool           // whether the entity is in its worker's queue

	// lastMove is a SyncIndex at which a Visual replica holds the entity's latest
	// move, or moveInProgress.
	lastMove atomic.Int64
}

// moveInProgress is greater than every SyncIndex, so no replica counts as up to date.
const moveInProgress = math.MaxInt64

// update is TryRelocate: it writes the position, then checks for a cell change.
func (e *serverEntity[ID]) update(slot world.Slot, change func(*grid.Placement)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	before := e.target
	change(&e.target)
	if e.target != before && !e.queued {
		e.queued = true
		e.worker.enqueue(slot)
	}
}

// takeTarget returns where the entity should be. The next change queues the entity again.
func (e *serverEntity[ID]) takeTarget() grid.Placement {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queued = false
	return e.target
}
