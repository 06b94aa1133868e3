package replication

import "aoiviz/engine/internal/wire"

// Fate is something that happened to a message on its way to a client.
type Fate uint8

// The fates.
const (
	Sent     Fate = iota
	Held          // the message was due, but did not fit the budget
	Lost          // the link lost the message
	Buffered      // the message arrived early, and waits for the messages before it
	Stale         // the message arrived late or twice, and was dropped
	Applied
)

func (f Fate) String() string {
	return [...]string{"sent", "held back", "lost", "buffered", "stale", "applied"}[f]
}

// MessageKind is the type of a message from the server.
type MessageKind uint8

// The kinds. The first three are about a Visit.
const (
	Snapshot = MessageKind(wire.Snapshot) // all that the client may know of an entity
	Delta    = MessageKind(wire.Delta)    // what changed between two versions
	Delete   = MessageKind(wire.Delete)   // the visit has ended
	Event    = MessageKind(wire.Event)    // a durable event
	Manifest = MessageKind(wire.Manifest) // sent after a reconnect: the entities that are still visible
)

func (k MessageKind) String() string { return wire.Kind(k).String() }

// Visit identifies one continuous period during which an entity is visible to a client.
type Visit struct {
	Serial     int32 // the Serial of the entity's id
	Generation int32
	Number     int32 // increases with each visit of the same client
}

// Receipt records one Fate of one message.
type Receipt struct {
	Client  int32 // the Serial of the player's id
	Visit         // for an Event or Manifest, only Serial is set, and it equals Client
	Version int32 // for an Event or Manifest, the sequence number
	Kind    MessageKind
	Fate    Fate
}

func (o *Outcome) addReceipt(client int32, h *wire.Header, fate Fate) {
	n := len(o.Receipts)
	if n == cap(o.Receipts) {
		o.Receipts = append(o.Receipts, Receipt{})
	}
	o.Receipts = o.Receipts[:n+1]
	r := &o.Receipts[n] // filled in place, which is faster than a copy
	r.Client, r.Version, r.Kind, r.Fate = client, h.Version, MessageKind(h.Kind), fate
	r.Serial, r.Generation, r.Number = h.Serial, h.Generation, h.Number
}

// addSequenceReceipt adds a receipt for an Event or a Manifest.
func (o *Outcome) addSequenceReceipt(client int32, kind MessageKind, sequence int32, fate Fate) {
	o.Receipts = append(o.Receipts, Receipt{Client: client, Visit: Visit{Serial: client}, Version: sequence, Kind: kind, Fate: fate})
}
