// Package wire encodes the messages between a server and its clients. Budgets count these bytes,
// clients decode them, and the oracle checks them.
//
// A message is its Kind in one byte, followed by varints and length-prefixed strings. The numbers that
// differ from client to client come first, so the rest is encoded once for all clients (see [Subject]).
// A packet is one or more messages that the link delivers or loses together.
package wire

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Kind is the type of a Message, and decides which of its fields are used.
type Kind uint8

// The kinds. Ack and the kinds after it are sent by a client to the server.
const (
	Snapshot Kind = iota // all that the client may know of an entity, except perhaps optional fields
	Delta                // what changed between two versions
	Delete               // the visit has ended
	Event                // a durable event
	Manifest             // sent after a reconnect: the entities that are still visible

	Ack         // the client has this Version of the visit
	Request     // the client lacks the delta after Version, which is 0 if it has no snapshot
	Resync      // the client discarded its buffered deltas, and needs a snapshot
	AckDelete   // the client received the Delete
	AckEvents   // cumulative: every event up to Sequence has arrived
	AckManifest // the Manifest with this Sequence has arrived
)

func (k Kind) String() string {
	return [...]string{
		"snapshot", "delta", "delete", "event", "manifest",
		"ack", "request", "resync", "ack delete", "ack events", "ack manifest",
	}[k]
}

// Visit identifies one continuous period during which an entity is visible to a client.
type Visit struct {
	Serial     int32 // the Serial of the entity's id
	Generation int32
	Number     int32 // increases with each visit of the same client
}

// ManifestEntry is one entity that a Manifest lists.
type ManifestEntry struct {
	Serial, Generation int32
	Granted            world.FieldSet
}

// Header is the part of a message about a Visit that can differ from client to client.
type Header struct {
	Kind Kind
	Visit
	Version int32
	Base    int32 // a Delta applies to any version from this one on

	Granted world.FieldSet // the client must forget any other field
	Set     world.FieldSet // the fields whose values are in the message
}

// Message is a decoded message of any Kind. Only the fields that its Kind uses are valid. Its texts and
// lists stay encoded until a method reads them, so a Message is valid only until the bytes
// that it came from change, or it is decoded into again.
type Message struct {
	Header
	Pos      geom.Point // valid if the position is in Set
	Sequence int32      // in an Event, its number; in a Manifest, the first Visit.Number that is not stale

	body   []byte
	padded *window // see decodePadded
}

// DurableEvent is the content of an Event.
type DurableEvent struct {
	Sequence int32
	Reward   bool // true for a reward, false for a combat result
	Text     string
	ID       string // the other party, if it may be named
}

// Codec encodes messages for one Schema.
type Codec struct{ position, optional, all world.FieldSet }

// NewCodec returns the Codec that both ends must share.
func NewCodec(schema world.Schema) (c Codec) {
	for i, f := range schema {
		c.all |= 1 << i
		if f.Name == world.PositionField {
			c.position |= 1 << i
		}
		if f.Optional {
			c.optional |= 1 << i
		}
	}
	return c
}

// Position returns the set that holds only the position field. The set is empty if the Schema has
// no position.
func (c *Codec) Position() world.FieldSet { return c.position }

// Optional returns the set of the fields that a Snapshot may leave out.
func (c *Codec) Optional() world.FieldSet { return c.optional }

// All returns the set of every field.
func (c *Codec) All() world.FieldSet { return c.all }
