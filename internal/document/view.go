package document

import (
	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// View answers questions about the tick that has just run, whether that tick was
// computed or recorded. An [engine.Engine] is a View, and so is a [Player].
type View interface {
	Config() engine.Config
	Frame() *engine.Frame
	Drain() []oracle.Finding
	Lookup(id string) (world.Slot, bool)
	IDs() int
	Candidates(player world.Slot) []world.Slot
	Visible(player world.Slot) []world.Slot
	Explain(pair world.Pair) interest.Verdict
}
