// Package document lets a tick be questioned, whether it was computed or recorded.
package document

import (
	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// View is what can be asked about the tick that has just run. An Engine is one;
// so is a recording of it.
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
