package ranges

import "aoiviz/engine/world"

// StepKind is one of the things that a worker does without interruption.
type StepKind uint8

// The kinds of step.
const (
	Sync    StepKind = iota // apply all that is published
	Fire                    // give a move's events
	Publish                 // append the move to the depot
	Reserve                 // take a PropagateIndex
	CatchUp                 // apply all before it, spinning on unwritten slots
	Write                   // fill the reserved slot
	Hop                     // post the move to its Region's executor
	Await                   // find it done, or else host the executor
	Repair                  // B's scan of the worker's players
	Idle                    // sync, for want of a task
)

func (k StepKind) String() string {
	return [...]string{"sync", "fire", "publish", "reserve", "catch up", "write", "hop", "await", "scan", "idle"}[k]
}

// The state that workers share, as bits.
const (
	depotHead = 1 << iota
	depotSlots
	pairs
	executors
)

var footprints = [...]struct{ reads, writes uint8 }{
	Sync:    {reads: depotHead | depotSlots},
	Fire:    {writes: pairs},
	Publish: {writes: depotHead | depotSlots | executors}, // it may end a job
	Reserve: {writes: depotHead},
	CatchUp: {reads: depotSlots},
	Write:   {writes: depotSlots},
	Hop:     {writes: executors},
	Await:   {writes: executors},
	Repair:  {writes: pairs},
	Idle:    {reads: depotHead | depotSlots},
}

// Commutes reports whether two workers' steps give the same result in either
// order, because neither writes what the other touches.
func (k StepKind) Commutes(other StepKind) bool {
	a, b := footprints[k], footprints[other]
	return a.writes&(b.reads|b.writes) == 0 && b.writes&a.reads == 0
}

// Step is one step that a worker took.
type Step struct {
	Kind      StepKind
	Channel   Channel
	Worker    int
	Entity    world.Slot // whose move it served, or Nobody
	Index     Index      // that it reserved or wrote
	SyncIndex Index      // the worker's, afterwards
	Waited    Wait       // before it could run

	// How long the Outcome's lists were afterwards. Those since the worker's
	// last step that bear its number are this step's.
	Events, Suppressed int
}
