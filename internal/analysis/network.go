package analysis

import (
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// Network sums up what replication did.
type Network struct {
	ClientEnters    int `json:"client_enters"`
	ClientLeaves    int `json:"client_leaves"`
	Bytes           int `json:"bytes"`
	BytesP50        int `json:"bytes_p50"` // the median sent to one client on one tick
	BytesP99        int `json:"bytes_p99"`
	Sent            int `json:"sent"`
	Lost            int `json:"lost"`
	Held            int `json:"held"`
	Resyncs         int `json:"resyncs"`
	Rewards         int `json:"rewards"`
	Refused         int `json:"refused"`          // durable events that had no client, or met a full queue
	QueueDepth      int `json:"queue_depth"`      // the most events that waited for one client
	RevocationDelay int `json:"revocation_delay"` // the most ticks from a Leave on the server to the Leave on the client

	FirstRefusal Refusal `json:"-"` // valid if Refused is not 0
}

// Refusal is a durable event that the server could not queue, and the tick when that happened.
type Refusal struct {
	replication.Refusal
	Tick world.Tick
}

// NetworkMeter builds a Network from the frames of a run.
type NetworkMeter struct {
	totals  Network
	step    int
	sizes   map[int]int       // how many packets had each size
	revoked map[[2]string]int // the step of each Leave that its client has not yet applied
}

// NewNetworkMeter returns a NetworkMeter that has counted nothing.
func NewNetworkMeter() *NetworkMeter {
	return &NetworkMeter{sizes: map[int]int{}, revoked: map[[2]string]int{}}
}

// AddFrame counts the next tick.
func (m *NetworkMeter) AddFrame(f *engine.Frame) {
	n := &m.totals
	m.step++
	for _, t := range f.Net.Sent {
		n.Bytes, n.QueueDepth = n.Bytes+len(t.Bytes), max(n.QueueDepth, t.Queued)
		m.sizes[len(t.Bytes)]++
	}
	var fates [replication.Applied + 1]int
	for _, r := range f.Net.Receipts {
		fates[r.Fate]++
	}
	n.Sent, n.Lost, n.Held = n.Sent+fates[replication.Sent], n.Lost+fates[replication.Lost], n.Held+fates[replication.Held]
	for _, r := range f.Net.Refused {
		if n.Refused++; n.Refused == 1 {
			n.FirstRefusal = Refusal{r, f.Tick}
		}
	}

	for _, e := range f.AOI {
		if pair := [2]string{f.ID(e.Observer), f.ID(e.Subject)}; e.Transition == world.Leave {
			m.revoked[pair] = m.step
		} else {
			delete(m.revoked, pair)
		}
	}
	for _, c := range f.Net.Changes {
		m.addChange(c)
	}
}

func (m *NetworkMeter) addChange(c replication.Change) {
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
	total, below := 0, 0
	for _, count := range m.sizes {
		total += count
	}
	for _, size := range slices.Sorted(maps.Keys(m.sizes)) {
		if below <= total/2 {
			n.BytesP50 = size
		}
		if below <= total*99/100 {
			n.BytesP99 = size
		}
		below += m.sizes[size]
	}
	return &n
}
