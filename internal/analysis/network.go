package analysis

import (
	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Network sums up what replication did.
type Network struct {
	ClientEnters    int    `json:"client_enters"`
	ClientLeaves    int    `json:"client_leaves"`
	Bytes           int    `json:"bytes"`
	BytesP50        int    `json:"bytes_p50"` // the median sent to one client on one tick
	BytesP99        int    `json:"bytes_p99"`
	BytesP99Worst   int    `json:"bytes_p99_worst"` // the greatest of each client's own p99
	WorstClient     string `json:"worst_client"`    // the client with BytesP99Worst, or "" if there are no clients
	Sent            int    `json:"sent"`
	Lost            int    `json:"lost"`
	Held            int    `json:"held"`
	Resyncs         int    `json:"resyncs"`
	Rewards         int    `json:"rewards"`
	Refused         int    `json:"refused"`          // durable events that had no client, or met a full queue
	QueueDepth      int    `json:"queue_depth"`      // the most events that waited for one client
	RevocationDelay int    `json:"revocation_delay"` // the most ticks that a client kept an entity or a field after losing it

	FirstRefusal Refusal `json:"-"` // valid if Refused is not 0
}

// Refusal is a durable event that the server could not queue, and the tick when that happened.
type Refusal struct {
	replication.Refusal
	Tick world.Tick
}

// These limits keep memory bounded, however long a run is. A client's p99 is exact unless more than
// maxClientBuckets different sizes are at or above it, which takes over 100,000 ticks.
const (
	maxClientBuckets = 1 << 10
	maxTotalBuckets  = 1 << 20
)

// NetworkMeter builds a Network from the frames of a run.
type NetworkMeter struct {
	totals  Network
	step    int
	sizes   histogram         // of the bytes sent to any client on one tick
	clients []*clientBytes    // by the Serial of the player, or nil
	revoked map[[2]string]int // the step of each Leave that its client has not yet applied
}

// clientBytes holds how many bytes one client was sent on each tick.
type clientBytes struct {
	id    string
	sizes histogram
}

// NewNetworkMeter returns a NetworkMeter that has counted nothing.
func NewNetworkMeter() *NetworkMeter {
	return &NetworkMeter{revoked: map[[2]string]int{}}
}

// AddFrame counts the next tick.
func (m *NetworkMeter) AddFrame(f *engine.Frame) {
	n := &m.totals
	m.step++
	for _, t := range f.Net.Sent {
		n.Bytes, n.QueueDepth = n.Bytes+len(t.Bytes), max(n.QueueDepth, t.Queued)
	}
	m.addSizes(f)
	var fates [1 << 8]int // as long as a Fate can index, so that there is no bounds check
	for i, receipts := 0, f.Net.Receipts; i < len(receipts); i++ {
		fates[receipts[i].Fate]++
	}
	n.Sent, n.Lost, n.Held = n.Sent+fates[replication.Sent], n.Lost+fates[replication.Lost], n.Held+fates[replication.Held]
	for _, r := range f.Net.Refused {
		if n.Refused++; n.Refused == 1 {
			n.FirstRefusal = Refusal{r, f.Tick}
		}
	}

	// The revocation delay starts when the oracle says that a permission is lost. If the oracle does
	// not check every player, the server's own Leave events are the best evidence about the others.
	n.RevocationDelay = max(n.RevocationDelay, f.Oracle.RevocationTicks)
	unchecked := f.Oracle.Sampled || f.Oracle.Followed == 0
	for _, e := range f.AOI {
		if e.Transition == world.Leave && unchecked {
			m.revoked[[2]string{f.ID(e.Observer), f.ID(e.Subject)}] = m.step
		} else if len(m.revoked) > 0 {
			delete(m.revoked, [2]string{f.ID(e.Observer), f.ID(e.Subject)})
		}
	}
	for i := range f.Net.Changes {
		m.addChange(&f.Net.Changes[i])
	}
}

func (m *NetworkMeter) addSizes(f *engine.Frame) {
	for _, t := range f.Net.Sent {
		m.clients = append(m.clients, make([]*clientBytes, max(int(t.Client)+1-len(m.clients), 0))...)
		c := m.clients[t.Client]
		if c == nil {
			c = &clientBytes{id: t.Receiver.ID()}
			m.clients[t.Client] = c
		}
		c.sizes.add(len(t.Bytes), maxClientBuckets)
		m.sizes.add(len(t.Bytes), maxTotalBuckets)
	}
}

func (m *NetworkMeter) addChange(c *replication.Change) {
	n := &m.totals
	switch c.Kind {
	case replication.Entered:
		n.ClientEnters++
	case replication.Left:
		n.ClientLeaves++
		if step, ok := m.revoked[[2]string{c.Client, c.Subject}]; ok {
			n.RevocationDelay = max(n.RevocationDelay, m.step-step)
			delete(m.revoked, [2]string{c.Client, c.Subject})
		}
	case replication.Rewarded:
		n.Rewards++
	case replication.Resynced:
		n.Resyncs++
	case replication.Fought:
	}
}

// Result returns the totals so far.
func (m *NetworkMeter) Result() *Network {
	n := m.totals
	n.BytesP50, n.BytesP99 = m.sizes.percentile(50), m.sizes.percentile(99)
	for _, c := range m.clients { // a tie goes to the client that spawned first
		if c == nil {
			continue
		}
		if p99 := c.sizes.percentile(99); p99 > n.BytesP99Worst || n.WorstClient == "" {
			n.BytesP99Worst, n.WorstClient = p99, c.id
		}
	}
	return &n
}
