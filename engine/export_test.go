package engine

import "aoiviz/engine/world"

// Fields returns the fields that a player may know of each subject in Visible.
func (e *Engine) Fields(player world.Slot) []world.FieldSet { return e.interest.Fields(player) }
