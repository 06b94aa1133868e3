package engine

import (
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Config returns the Config that was passed to New.
func (e *Engine) Config() Config { return e.config }

// Frame returns the result of the last Step. Before the first Step, it returns the zero Frame.
func (e *Engine) Frame() *Frame { return &e.frame }

// Lookup returns the slot of a live entity.
func (e *Engine) Lookup(id string) (world.Slot, bool) { return e.entities.lookup(id) }

// IDs returns how many distinct ids have ever spawned.
func (e *Engine) IDs() int { return len(e.entities.ids) }

// Candidates returns, in Slot order, the entities that the range layer has in range of a player or an eye. The
// player must be in the last Frame's World. The result is valid until the next Step and must not be modified.
func (e *Engine) Candidates(player world.Slot) []world.Slot {
	return e.ranges.Candidates(player)
}

// Entered is like Candidates, for any Channel.
func (e *Engine) Entered(c ranges.Channel, player world.Slot) []world.Slot {
	return e.ranges.Entered(c, player)
}

// Visible returns, in Slot order, the entities that a player sees. The conditions of Candidates apply.
func (e *Engine) Visible(player world.Slot) []world.Slot { return e.interest.Visible(player) }

// Fields returns the fields that a player may know of each entity in Visible, in the same order.
func (e *Engine) Fields(player world.Slot) []world.FieldSet { return e.interest.Fields(player) }

// Client returns the model of a player's client, or nil if replication is off. The
// result is valid until the next Step.
func (e *Engine) Client(player world.Slot) *replication.Client { return e.net.Client(player) }

// Explain returns how the last Step evaluated a pair. It panics before the first Step.
func (e *Engine) Explain(pair world.Pair) interest.Verdict {
	return e.interest.Explain(&e.entities.world, pair)
}

// ExplainPawn runs the last Step's solver chain again, and traces one entity through it. In the
// Trace, a pawn's index is its Slot, and a block's or wall's index is its index in World.Obstacles.
func (e *Engine) ExplainPawn(s world.Slot) *solver.Trace { return e.solver.Explain(int(s)) }

// Pawn returns an entity's solver traits, or the zero Traits if the entity is not a pawn.
func (e *Engine) Pawn(s world.Slot) solver.Traits {
	if a := e.entities.attachments[s]; a.hasPawn {
		return a.pawn.Traits
	}
	if pawns := e.entities.scene.Pawns; int(s) < len(pawns) {
		return pawns[s].Traits
	}
	return solver.Traits{}
}
