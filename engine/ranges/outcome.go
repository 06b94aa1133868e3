package ranges

import (
	"slices"

	"aoiviz/engine/world"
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
	Worker  uint8 // that fired; a byte, since a tick may have millions of events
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
