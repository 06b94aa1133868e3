package engine

import (
	"time"

	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Frame is the result of one tick. It points into the Engine's memory, so it is valid only
// until the next Step and must not be modified.
type Frame struct {
	Tick world.Tick

	// World is the true state at the end of the tick. An entity that despawned on this
	// tick is still present, with Alive false, so that its Leave events can refer to it.
	World *world.World
	Alive int // the number of live entities

	// A respawned entity is in both lists. An entity that spawned and then despawned within
	// this tick is in neither list.
	Spawned, Despawned []world.Slot

	Range     *ranges.Outcome
	AOI       []world.Event // leaves, then enters
	Work      interest.Work
	QueryTime time.Duration // wall-clock time of the interest stage; no result may depend on it
	Net       *replication.Outcome
	Oracle    oracle.Report

	// Err is set from the tick on which the pairs would have exceeded Config.MemoryBytes.
	// The run continues, but no player observes anything after that.
	Err error
}

// ID returns the id of the entity in a slot.
func (f *Frame) ID(s world.Slot) string { return f.World.Entities[s].ID }
