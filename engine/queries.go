package engine

import (
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Config returns what the Engine was made with.
func (e *Engine) Config() Config { return e.config }

// Frame returns what the last Step did. Before the first, it is the zero Frame.
func (e *Engine) Frame() *Frame { return &e.frame }

// Lookup returns the slot of a live entity.
func (e *Engine) Lookup(id string) (world.Slot, bool) { return e.population.lookup(id) }

// IDs returns how many distinct ids have ever spawned.
func (e *Engine) IDs() int { return len(e.population.names) }

// Candidates returns, in Slot order, what the range layer has entered for a player in the
// last Frame's World. Like a Frame, it is valid until the next Step and must not be changed.
func (e *Engine) Candidates(player world.Slot) []world.Slot {
	return e.ranges.Candidates(player)
}

// Entered is Candidates for any Channel.
func (e *Engine) Entered(c ranges.Channel, player world.Slot) []world.Slot {
	return e.ranges.Entered(c, player)
}

// Visible returns, in Slot order, what a player sees, on the same terms as Candidates.
func (e *Engine) Visible(player world.Slot) []world.Slot { return e.interest.Visible(player) }

// Client returns what a player's client believes, or nil if the net is off. Like
// a Frame, it is valid until the next Step.
func (e *Engine) Client(player world.Slot) *replication.Client { return e.net.Client(player) }

// Explain returns how the last Step judged a pair. It panics if there has been none.
func (e *Engine) Explain(pair world.Pair) interest.Verdict {
	return e.interest.Explain(&e.population.world, pair)
}

// ExplainPawn runs the last Step's solver chain again, and follows one entity through
// it. A pawn's index is its Slot, and a block's or wall's is that of its Obstacle.
func (e *Engine) ExplainPawn(s world.Slot) *solver.Trace { return e.solver.Explain(int(s)) }

// Pawn returns how the solver treats an entity: the zero Traits, for one that is no pawn.
func (e *Engine) Pawn(s world.Slot) solver.Traits {
	if pawns := e.population.scene.Pawns; int(s) < len(pawns) {
		return pawns[s].Traits
	}
	return solver.Traits{}
}
