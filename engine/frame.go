package engine

import (
	"time"

	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Frame is what one tick hands to drawing, files and tests. It borrows the
// Engine's memory: it is valid until the next Step and must not be changed.
type Frame struct {
	Tick world.Tick

	// World is the truth as the tick left it. An entity that despawned on this
	// tick is still in it, not Alive, so that its Leave events can name it.
	World *world.World
	Alive int // how many entities are

	// A respawn is in both. One that came and went within the tick is in neither.
	Spawned, Despawned []world.Slot

	Range     *ranges.Outcome
	AOI       []world.Event // leaves, then enters
	Work      interest.Work
	QueryTime time.Duration // of the interest stage; measured, so nothing may depend on it
	Net       *replication.Outcome
	Oracle    oracle.Report

	// Err is set from the tick on which the pairs would have outgrown Config.MemoryBytes.
	// The run goes on, but nobody observes any more.
	Err error
}

// ID returns the id of the entity in a slot.
func (f *Frame) ID(s world.Slot) string { return f.World.Entities[s].ID }
