// Package wire is the binary form of what a server and its clients say. These
// bytes are what budgets count, what clients decode, and what the oracle judges.
//
// A message is its Kind in one byte, then varints and length-prefixed strings.
package wire

import (
	"errors"
	"math/bits"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Kind says which of a Message's fields it has.
type Kind uint8

// The kinds. Those from Ack on go from a client to the server.
const (
	Snapshot Kind = iota // all that the client may know of an entity
	Delta                // what changed between two versions
	Delete               // the visit is over
	Event                // a durable event
	Manifest             // after a reconnect: what is still in view

	Ack         // the visit is at Version
	Request     // the visit is stuck at Version, or 0 if it has no snapshot
	Resync      // the client gave up on the visit's deltas
	AckDelete   // the visit is known to be over
	AckEvents   // all up to Sequence have arrived
	AckManifest // the one with this Sequence has
	kinds
)

func (k Kind) String() string {
	return [...]string{
		"snapshot", "delta", "delete", "event", "manifest",
		"ack", "request", "resync", "ack delete", "ack events", "ack manifest",
	}[k]
}

// Visit is one unbroken stretch of one entity being in one client's view.
type Visit struct {
	Serial     int32 // of the entity's id
	Generation int32
	Number     int32 // rises with each of the client's visits
}

// Listing is a line of a Manifest.
type Listing struct {
	Serial, Generation int32
	Granted            world.FieldSet
}

// Message is any message.
type Message struct {
	Kind Kind
	Visit
	Version int32
	Base    int32 // a Delta applies to any version from this one on

	ID      string         // Snapshot; in an Event, the other party if it may be named
	Granted world.FieldSet // the client must forget any other field
	Set     world.FieldSet // those whose values follow
	Pos     geom.Point
	Values  []string // of Set, apart from the position

	Sequence int32  // Event; in a Manifest, the first Visit.Number that still counts
	Text     string // Event
	Reward   bool   // Event: or else a combat result
	Listings []Listing
}

// Codec encodes messages for one Schema.
type Codec struct{ position, all world.FieldSet }

// NewCodec returns the Codec that both ends must share.
func NewCodec(schema world.Schema) (c Codec) {
	for i, f := range schema {
		c.all |= 1 << i
		if f.Name == world.PositionField {
			c.position |= 1 << i
		}
	}
	return c
}

// Position returns the set of just the position, which is empty if the Schema has none.
func (c Codec) Position() world.FieldSet { return c.position }

// All returns the set of every field.
func (c Codec) All() world.FieldSet { return c.all }

// Append appends the bytes of m.
func (c Codec) Append(b []byte, m *Message) []byte {
	s := stream{data: append(b, byte(m.Kind)), writing: true}
	c.walk(&s, m)
	return s.data
}

// ErrMalformed is returned for bytes that are not a message.
var ErrMalformed = errors.New("wire: malformed message")

// Decode reads the first message of b into m, and returns the rest.
func (c Codec) Decode(b []byte, m *Message) (rest []byte, err error) {
	if len(b) == 0 || Kind(b[0]) >= kinds {
		return nil, ErrMalformed
	}
	*m = Message{Kind: Kind(b[0])}
	s := stream{data: b[1:]}
	c.walk(&s, m)
	if s.bad {
		return nil, ErrMalformed
	}
	return s.data[s.read:], nil
}

// walk is the layout. It serves both ways, so they cannot disagree.
func (c Codec) walk(s *stream, m *Message) {
	switch m.Kind {
	case Event:
		s.count(&m.Sequence)
		s.flag(&m.Reward)
		s.text(&m.Text)
		s.text(&m.ID)
	case Manifest:
		s.count(&m.Sequence)
		for i := range sized(s, &m.Listings, s.length(len(m.Listings))) {
			s.count(&m.Listings[i].Serial)
			s.count(&m.Listings[i].Generation)
			s.fields(&m.Listings[i].Granted, c.all)
		}
	case AckEvents, AckManifest:
		s.count(&m.Sequence)
	default:
		s.count(&m.Serial)
		s.count(&m.Generation)
		s.count(&m.Number)
		if m.Kind != Delete && m.Kind != AckDelete {
			s.count(&m.Version)
		}
		if m.Kind == Snapshot || m.Kind == Delta {
			c.walkState(s, m)
		}
	}
}

func (c Codec) walkState(s *stream, m *Message) {
	if m.Kind == Snapshot {
		s.text(&m.ID)
	} else {
		span := m.Version - m.Base
		s.count(&span)
		m.Base = m.Version - span
	}
	s.fields(&m.Granted, c.all)
	s.fields(&m.Set, m.Granted)
	if m.Set&c.position != 0 {
		s.signed(&m.Pos.X)
		s.signed(&m.Pos.Y)
		s.signed(&m.Pos.Z)
	}
	for i := range sized(s, &m.Values, bits.OnesCount32(uint32(m.Set&^c.position))) {
		s.text(&m.Values[i])
	}
}
