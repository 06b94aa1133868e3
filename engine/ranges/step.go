package ranges

import "aoiviz/engine/world"

// StepKind names a step: something that a simulated worker does without interruption.
type StepKind uint8

// The kinds of step.
const (
	Sync    StepKind = iota // apply every published action to the replica
	Fire                    // emit a move's events
	Publish                 // append the move to the depot
	Reserve                 // reserve a depot slot, the PropagateIndex
	CatchUp                 // apply every slot before the reserved slot, spinning on unwritten slots
	Write                   // fill the reserved slot
	Hop                     // post the move to its Region's executor
	Await                   // wait until the move is done, or take the executor and run its queue
	Repair                  // B's scan of the worker's players
	Idle                    // sync, because the worker has no task
)

func (k StepKind) String() string {
	return [...]string{"sync", "fire", "publish", "reserve", "catch up", "write", "hop", "await", "scan", "idle"}[k]
}

// The parts of the state that workers share, as bit flags.
const (
	depotHead = 1 << iota
	depotSlots
	enteredPairs
	executorState
)

// stepAccesses lists the shared state that each kind of step reads and writes.
var stepAccesses = [...]struct{ reads, writes uint8 }{
	Sync:    {reads: depotHead | depotSlots},
	Fire:    {writes: enteredPairs},
	Publish: {writes: depotHead | depotSlots | executorState}, // under A-1 it finishes a job
	Reserve: {writes: depotHead},
	CatchUp: {reads: depotSlots},
	Write:   {writes: depotSlots},
	Hop:     {writes: executorState},
	Await:   {writes: executorState},
	Repair:  {writes: enteredPairs},
	Idle:    {reads: depotHead | depotSlots},
}

// Commutes reports whether two workers' steps give the same result in either
// order, because neither step writes what the other reads or writes.
func (k StepKind) Commutes(other StepKind) bool {
	a, b := stepAccesses[k], stepAccesses[other]
	return a.writes&(b.reads|b.writes) == 0 && b.writes&a.reads == 0
}

// Step is one step that a worker took.
type Step struct {
	Kind      StepKind
	Channel   Channel
	Worker    int
	Entity    world.Slot // the entity that was being moved, or Nobody
	Index     Index      // the depot slot that the step reserved or wrote
	SyncIndex Index      // the worker's SyncIndex after the step
	Waited    Wait       // how long the worker waited before the step could run

	// The lengths of Outcome.Events and Outcome.Suppressed after the step. The
	// step's own events are those that were added since the same worker's previous
	// step and that have this Worker.
	Events, Suppressed int
}
