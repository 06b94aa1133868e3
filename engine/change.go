package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
)

// Verb is what a Change does. Each Verb is named after the function that creates its Command.
type Verb uint8

// The verbs.
const (
	VerbSpawn Verb = iota
	VerbDespawn
	VerbPlace
	VerbTeleport
	VerbSet
	VerbAttack
	VerbSetValue
	VerbOrder
)

// Change is a Command for an entity, with exported fields so that it can be saved to a file.
type Change struct {
	Verb   Verb
	ID     string
	At     geom.Point // for Spawn, Place and Teleport
	Traits Traits     // for Spawn and Set
	Target string     // the target's id for Attack, or the field's name for SetValue
	Value  string
	Order  replication.Order
}

var verbOps = [...]op{opSpawn, opDespawn, opPlace, opTeleport, opSet, opAttack, opValue, opOrder}

// Command returns the Command that c describes.
func (c Change) Command() Command {
	d := &detail{traits: c.Traits, target: c.Target, value: c.Value, order: c.Order}
	return Command{op: verbOps[c.Verb], id: c.ID, at: c.At, detail: d}
}

// Is reports whether c has the Verb v. It is cheaper than calling Change.
func (c Command) Is(v Verb) bool { return c.op == verbOps[v] }

// Change returns c as a Change, without the entity's own motion. It returns false for a
// Command that has no Verb, such as Move or a Command for an obstacle.
func (c Command) Change() (Change, bool) {
	for v, op := range verbOps {
		if op == c.op || op == opSpawn && c.op == opSpawnWanderer {
			change := Change{Verb: Verb(v), ID: c.id, At: c.at}
			if d := c.detail; d != nil {
				change.Traits = d.traits
				change.Target = d.target
				change.Value = d.value
				change.Order = d.order
			}
			return change, true
		}
	}
	return Change{}, false
}
