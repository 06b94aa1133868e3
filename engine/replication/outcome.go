package replication

import (
	"slices"

	"aoiviz/engine/internal/pool"
)

// ChangeKind is a way in which what a client knows can change.
type ChangeKind uint8

// The kinds. The first two have the same values as in world.Transition.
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

// Change records that a client's belief about another entity changed, or that a durable event
// arrived.
type Change struct {
	Kind            ChangeKind
	Client, Subject string // the Subject of an event may be ""
	Text            string // set only for an event
}

// Refusal is a durable event that was not queued.
type Refusal struct {
	Change
	Full bool // true if the client has MaxEvents waiting, false if there is no client
}

// Transmission is everything that was sent to one client on one tick.
type Transmission struct {
	Client    int32 // the Serial of the player's id
	First     bool  // the client is new, although the same id may have had a client before
	Connected bool
	Bytes     []byte // in an encoding that may change
	Queued    int    // updates and events that are still waiting

	Receiver *Client // the client after this tick's messages arrived; it must not be changed
}

// Outcome is the result of one tick of replication.
type Outcome struct {
	Sent     []Transmission // one for each client, sorted by Client
	Receipts []Receipt      // in the order that they happened, which is sorted by Client
	Changes  []Change       // in the order that they happened
	Issued   []Change       // durable events that were queued
	Refused  []Refusal

	bytes []byte // the backing array of Transmission.Bytes
}

// reserve makes room for the receipts and changes of some snapshots, and for the bytes of some. On the
// first tick of a large run, growing the slices step by step would take several times as much memory.
func (o *Outcome) reserve(received, encoded int) {
	const snapshotBytes = 32
	o.Receipts = slices.Grow(o.Receipts, 2*received)
	o.Changes = slices.Grow(o.Changes, received)
	o.bytes = slices.Grow(o.bytes, snapshotBytes*encoded)
}

func (o *Outcome) reset() {
	*o = Outcome{
		Sent: o.Sent[:0], Receipts: o.Receipts[:0], Changes: pool.ResetBuffer(o.Changes, len(o.Changes)),
		Issued: o.Issued[:0], Refused: o.Refused[:0], bytes: o.bytes[:0],
	}
}
