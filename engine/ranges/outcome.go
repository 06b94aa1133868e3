package ranges

import (
	"slices"
	"time"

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

// Region returns the one that the action is in.
func (r Relocation) Region() world.Region { return action{from: r.From, to: r.To}.region() }

// Wait is how long a worker could not go on.
type Wait struct {
	Turns int           // that a simulated worker had to skip
	Time  time.Duration // on real threads
}

func (w *Wait) add(other Wait) { w.Turns, w.Time = w.Turns+other.Turns, w.Time+other.Time }

// Costs counts what a strategy spent.
type Costs struct {
	Spin         Wait          // on depot slots that were not yet written, or not yet free
	ExecutorWait Wait          // for a Region's executor
	DepotDepth   int           // the most slots reserved and not yet freed
	Suppressed   int           // repeats that B dropped
	Repairs      int           // events that B's scan fired
	Scanned      int           // pairs that B's scan looked at
	Elapsed      time.Duration // under Threads: moves and scans, from start to end
}

// Add counts other into c.
func (c *Costs) Add(other Costs) {
	c.Spin.add(other.Spin)
	c.ExecutorWait.add(other.ExecutorWait)
	c.DepotDepth = max(c.DepotDepth, other.DepotDepth)
	c.Suppressed += other.Suppressed
	c.Repairs += other.Repairs
	c.Scanned += other.Scanned
	c.Elapsed += other.Elapsed
}

// Outcome is what one tick of relocation did.
type Outcome struct {
	Events      []Event      // in firing order
	Suppressed  []Event      // repeats that B dropped
	Relocations []Relocation // for each Channel, in the order that they were published
	Steps       []Step       // the first 100,000, if the tick was probed
	Costs       Costs
}

// Clone returns a copy that outlives the tick.
func (o *Outcome) Clone() *Outcome {
	return &Outcome{
		Events: slices.Clone(o.Events), Suppressed: slices.Clone(o.Suppressed),
		Relocations: slices.Clone(o.Relocations), Steps: slices.Clone(o.Steps), Costs: o.Costs,
	}
}
