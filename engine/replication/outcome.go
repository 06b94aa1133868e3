package replication

import (
	"aoiviz/engine/internal/wire"
)

// Fate is something that happened to a message on its way to a client.
type Fate uint8

// The fates.
const (
	Sent     Fate = iota
	Held          // it was due, but over the budget
	Lost          // by the link
	Buffered      // it came early, and waits for the ones before
	Stale         // it came late or twice, and was dropped
	Applied
)

func (f Fate) String() string {
	return [...]string{"sent", "held back", "lost", "buffered", "stale", "applied"}[f]
}

// MessageKind is what a message from the server says.
type MessageKind uint8

// The kinds. The first three are about a Visit.
const (
	Snapshot = MessageKind(wire.Snapshot) // all that the client may know of an entity
	Delta    = MessageKind(wire.Delta)    // what changed between two versions
	Delete   = MessageKind(wire.Delete)   // the visit is over
	Event    = MessageKind(wire.Event)    // a durable event
	Manifest = MessageKind(wire.Manifest) // after a reconnect: what is still in view
)

func (k MessageKind) String() string { return wire.Kind(k).String() }

// Visit is one unbroken stretch of one entity being in one client's view.
type Visit struct {
	Serial     int32 // of the entity's id
	Generation int32
	Number     int32 // rises with each of the client's visits
}

// Receipt records one Fate of one message.
type Receipt struct {
	Client  int32 // the Serial of its player's id
	Visit         // an Event or Manifest has only a Serial, which is the Client's
	Version int32 // or the number of an Event or Manifest
	Kind    MessageKind
	Fate    Fate
}

// ChangeKind is a way in which what a client knows can change.
type ChangeKind uint8

// The kinds. The first two are those of world.Transition.
const (
	Left ChangeKind = iota
	Entered
	Rewarded
	Fought // a combat result
	Resynced
)

func (k ChangeKind) String() string {
	return [...]string{"leave", "enter", "reward", "combat", "resync"}[k]
}

// Change is a client's belief about another entity changing, or a durable event
// arriving.
type Change struct {
	Kind            ChangeKind
	Client, Subject string // the Subject of an event may be ""
	Text            string // of an event
}

// Refusal is a durable event that was not queued.
type Refusal struct {
	Change
	Full bool // its client has MaxEvents waiting; or else it has no client
}

// Transmission is all that was sent to one client on a tick.
type Transmission struct {
	Client    int32
	First     bool // the client is new, though its player's id may have had one before
	Connected bool
	Bytes     []byte
	Queued    int // updates and events that are still waiting
}

// Outcome is what one tick of replication did.
type Outcome struct {
	Sent     []Transmission
	Receipts []Receipt
	Changes  []Change
	Issued   []Change // durable events that were queued
	Refused  []Refusal

	bytes []byte // the Transmissions' lie in here
}

func (o *Outcome) reset() {
	*o = Outcome{o.Sent[:0], o.Receipts[:0], o.Changes[:0], o.Issued[:0], o.Refused[:0], o.bytes[:0]}
}
