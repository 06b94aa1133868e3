package replication

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// Belief is what a client knows of one id. One that is not Alive is kept for as long
// as a message can take, so that a late one cannot bring it back.
type Belief struct {
	Visit
	ID      string
	Alive   bool
	Version int32
	Known   world.FieldSet // any other field is unknown, and has no value
	Pos     geom.Point
	Values  []string // by index in the Schema; replaced, never changed

	heard      int
	buffer     []wire.Message
	stuckSince int
	acked      bool
}

// Buffered returns how many early deltas are waiting.
func (b *Belief) Buffered() int { return len(b.buffer) }

// complaint says how far the client has got with a visit.
func (b *Belief) complaint(kind wire.Kind, visit wire.Visit) wire.Message {
	m := wire.Message{Kind: kind, Visit: visit}
	if Visit(visit) == b.Visit {
		m.Version = b.Version
	}
	return m
}
