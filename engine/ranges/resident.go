package ranges

import (
	"math"
	"sync"
	"sync/atomic"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// resident is a Server's entity.
type resident[ID comparable] struct {
	// Written only while the slot is free.
	id   ID
	lane *lane[ID]

	mu     sync.Mutex
	wanted grid.Placement
	queued bool

	// settled is the visual Index by which a replica has its latest move, or
	// moving while that is under way.
	settled atomic.Int64
}

const moving = math.MaxInt64

// update is TryRelocate: it writes the position, then checks for a cell change.
func (r *resident[ID]) update(slot world.Slot, change func(*grid.Placement)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.wanted
	change(&r.wanted)
	if r.wanted != before && !r.queued {
		r.queued = true
		r.lane.push(slot)
	}
}

func (r *resident[ID]) take() grid.Placement {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queued = false
	return r.wanted
}
