package replication

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// Belief is what a client knows about one id. A Belief that is not Alive is a tombstone. It is
// kept for as long as a message can be delayed, so that a late message cannot bring the entity
// back.
type Belief struct {
	Visit
	acked   bool // it is here to fill the padding after Visit
	ID      string
	Alive   bool
	Version int32
	Known   world.FieldSet // any other field is unknown, and has no value
	Pos     geom.Point
	Values  []string // by index in the Schema; the slice is replaced, never changed in place

	updatedAt int
	buffer    []wire.Message
	gapSince  int
}

// Buffered returns how many early deltas are waiting.
func (b *Belief) Buffered() int { return len(b.buffer) }

// gapReport returns a Request or Resync message with the version that the client has of a visit.
func (b *Belief) gapReport(kind wire.Kind, visit wire.Visit) wire.Message {
	m := wire.Message{Kind: kind, Visit: visit}
	if Visit(visit) == b.Visit {
		m.Version = b.Version
	}
	return m
}
