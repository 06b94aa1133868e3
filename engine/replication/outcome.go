package replication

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
	Client    int32 // the Serial of its player's id
	First     bool  // the client is new, though its player's id may have had one before
	Connected bool
	Bytes     []byte // in an encoding that may change
	Queued    int    // updates and events that are still waiting
}

// Outcome is what one tick of replication did.
type Outcome struct {
	Sent     []Transmission // one for each client
	Receipts []Receipt      // in the order that they happened
	Changes  []Change       // likewise
	Issued   []Change       // durable events that were queued
	Refused  []Refusal

	bytes []byte // the Transmissions' lie in here
}

func (o *Outcome) reset() {
	*o = Outcome{
		Sent: o.Sent[:0], Receipts: o.Receipts[:0], Changes: o.Changes[:0],
		Issued: o.Issued[:0], Refused: o.Refused[:0], bytes: o.bytes[:0],
	}
}
