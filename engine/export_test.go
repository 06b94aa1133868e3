package engine

import "aoiviz/engine/world"

// Fields returns what a player may know of each that is Visible.
func (e *Engine) Fields(player world.Slot) []world.FieldSet { return e.interest.Fields(player) }
