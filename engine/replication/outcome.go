package replication

import (
	"slices"

	"aoiviz/engine/replication/wire"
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

// Receipt records one Fate of one message. Client, like Visit.Serial, is the
// Serial of an id.
type Receipt struct {
	Client int32
	wire.Visit
	Version int32 // or the Sequence of an Event
	Kind    wire.Kind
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

// Percentiles returns the median and the 99th percentile of the bytes sent to a client.
func (o *Outcome) Percentiles() (p50, p99 int) {
	if len(o.Sent) == 0 {
		return 0, 0
	}
	sizes := make([]int, len(o.Sent))
	for i, t := range o.Sent {
		sizes[i] = len(t.Bytes)
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2], sizes[len(sizes)*99/100]
}
