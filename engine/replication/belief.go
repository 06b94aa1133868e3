package replication

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Belief is what a client knows about one id. A Belief that is not Alive is a tombstone. It is
// kept for as long as a message can be delayed, so that a late message cannot bring the entity
// back.
type Belief struct {
	// There is a Belief for every pair, so the unexported fields are placed to fill the padding.

	Visit
	updatedAt int32
	ID        string
	Alive     bool
	acked     bool
	buffered  uint8 // the number of deltas in its gap
	Version   int32
	Known     world.FieldSet // any other field is unknown, and has no value
	Pos       geom.Point
	Values    []string // by index in the Schema; the slice is replaced, never changed in place
}

// Buffered returns how many early deltas are waiting.
func (b *Belief) Buffered() int { return int(b.buffered) }
