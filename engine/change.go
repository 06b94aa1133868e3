package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
)

// Verb is what a Change does. Each is named for the function that makes its Command.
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

// Change is a Command for an entity, spelt out so that it can be written down.
type Change struct {
	Verb   Verb
	ID     string
	At     geom.Point // Spawn, Place and Teleport
	Traits Traits     // Spawn and Set
	Target string     // Attack; or the field, for SetValue
	Value  string
	Order  replication.Order
}

var verbOps = [...]op{opSpawn, opDespawn, opPlace, opTeleport, opSet, opAttack, opValue, opOrder}

// Command returns the Command that c describes.
func (c Change) Command() Command {
	d := &detail{traits: c.Traits, target: c.Target, value: c.Value, order: c.Order}
	return Command{op: verbOps[c.Verb], id: c.ID, at: c.At, detail: d}
}

// Is reports whether c has a Verb, which is cheaper than to spell it out.
func (c Command) Is(v Verb) bool { return c.op == verbOps[v] }

// Change spells c out, leaving aside how its entity moves by itself. It reports
// false for a Command that is only about that, or about the level.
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
