package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

type (
	// Cell is a square of the grid: floor(position / size).
	Cell = grid.Cell
	// Placement is all that a replica knows of an entity.
	Placement = grid.Placement
	// Rule says which pairs are in range.
	Rule = grid.Rule
	// Index numbers the actions in a depot, from 1.
	Index = depot.Index
)

// Reason is why an Event was fired.
type Reason uint8

// The reasons.
const (
	Moved     Reason = iota // a move or spawn, judged on the worker's replica
	Despawned               // one of the pair is gone
	Repaired                // B's scan found the pair wrong
)

// Event is a player entering or leaving an entity's ObservableRange.
type Event struct {
	world.Event
	Channel Channel
	Reason  Reason
	Worker  uint8
}

// Relocation records one SynchronizeAction, and what its worker knew when it
// fired. A Push has no From and a Pop has no To.
type Relocation struct {
	Entity   world.Slot
	From, To Placement
	Channel  Channel
	Worker   int   // the one that fired
	Synced   Index // that worker's SyncIndex then
	Index    Index // the action's own
}

// Costs counts what a strategy spent. Waits are in turns that a simulated
// worker could not take.
type Costs struct {
	Spin         int // on depot slots that were reserved but not written
	ExecutorWait int // for a Region's executor
	DepotDepth   int // the most slots in use at once
	Suppressed   int // repeats that B dropped
	Repairs      int // events that B's scan fired
	Scanned      int // pairs that B's scan looked at
}

// Add counts other into c.
func (c *Costs) Add(other Costs) {
	c.Spin += other.Spin
	c.ExecutorWait += other.ExecutorWait
	c.DepotDepth = max(c.DepotDepth, other.DepotDepth)
	c.Suppressed += other.Suppressed
	c.Repairs += other.Repairs
	c.Scanned += other.Scanned
}

// Outcome is what one tick of relocation did.
type Outcome struct {
	Events      []Event      // in firing order
	Relocations []Relocation // for each Channel, in the order that they were published
	Costs       Costs
}

func (o *Outcome) reset() {
	*o = Outcome{Events: o.Events[:0], Relocations: o.Relocations[:0]}
}
