package replication

import "aoiviz/engine/internal/wire"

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

func (o *Outcome) note(client int32, m *wire.Message, fate Fate) {
	r := Receipt{Client: client, Visit: Visit(m.Visit), Version: m.Version, Kind: MessageKind(m.Kind), Fate: fate}
	if m.Kind == wire.Event || m.Kind == wire.Manifest {
		r.Serial, r.Version = client, m.Sequence
	}
	o.Receipts = append(o.Receipts, r)
}
