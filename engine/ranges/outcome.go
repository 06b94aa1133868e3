package ranges

import (
	"slices"

	"aoiviz/engine/world"
)

// Reason is why an Event was fired.
type Reason uint8

// The reasons.
const (
	Moved     Reason = iota // an entity moved or spawned, according to the worker's replica
	Despawned               // the observer or the subject despawned
	Repaired                // B's scan found a ghost or a miss
)

// Event is a player entering or leaving an entity's ObservableRange.
type Event struct {
	world.Event
	Channel Channel
	Reason  Reason
	Worker  uint8 // the worker that fired the event; a byte, because a tick may have millions of events
}

// Outcome is what one tick of relocation did.
type Outcome struct {
	Events      []Event      // in firing order
	Suppressed  []Event      // repeated events that B dropped
	Relocations []Relocation // for each Channel, in the order that they were published
	Steps       []Step       // the first 100,000, if Control.Probe was set
	Costs       Costs
}

// Clone returns a copy that stays valid after the next tick.
func (o *Outcome) Clone() *Outcome {
	return &Outcome{
		Events: slices.Clone(o.Events), Suppressed: slices.Clone(o.Suppressed),
		Relocations: slices.Clone(o.Relocations), Steps: slices.Clone(o.Steps), Costs: o.Costs,
	}
}
