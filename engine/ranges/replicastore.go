package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
)

// replicaStore holds the replicas of one or more workers.
//
// A replica depends only on its worker's SyncIndex, and simulated workers run one at a time. So they share
// one Grid and an undo log, and the Grid is wound to the SyncIndex of the worker that reads it. A stale
// worker sees exactly what a copy of its own would hold, but the CPU cache has only one copy to keep.
type replicaStore struct {
	grid   *grid.Grid
	shared bool // if not, the grid is always at its worker's SyncIndex, and the fields below are not used

	log   []action // the actions after index first that any worker has read
	first depot.Index
	at    depot.Index // the grid holds the actions up to this index
}

// add takes the action that a worker has read from the depot at an index.
func (r *replicaStore) add(index depot.Index, a action) {
	if !r.shared {
		r.grid.Place(a.entity, a.to)
	} else if index > r.last() {
		r.log = append(r.log, a)
	}
}

func (r *replicaStore) last() depot.Index { return r.first + depot.Index(len(r.log)) }

// gridAt returns the replica of a worker with this SyncIndex.
func (r *replicaStore) gridAt(syncIndex depot.Index) *grid.Grid {
	if !r.shared {
		return r.grid
	}
	for ; r.at < syncIndex; r.at++ {
		a := &r.log[r.at-r.first]
		r.grid.Place(a.entity, a.to)
	}
	for ; r.at > syncIndex; r.at-- {
		a := &r.log[r.at-1-r.first]
		r.grid.Place(a.entity, a.from)
	}
	return r.grid
}

// commit applies and empties the log. Every worker must have read all of it.
func (r *replicaStore) commit() {
	r.gridAt(r.last())
	r.first, r.log = r.at, r.log[:0]
}
