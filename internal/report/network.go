package report

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// Network sums up what replication did.
type Network struct {
	ClientEnters    int `json:"client_enters"`
	ClientLeaves    int `json:"client_leaves"`
	Bytes           int `json:"bytes"`
	BytesP50        int `json:"bytes_p50"` // to one client on one tick
	BytesP99        int `json:"bytes_p99"`
	Sent            int `json:"sent"`
	Lost            int `json:"lost"`
	Held            int `json:"held"`
	Resyncs         int `json:"resyncs"`
	Rewards         int `json:"rewards"`
	Refused         int `json:"refused"`          // durable events with no client, or a full queue
	QueueDepth      int `json:"queue_depth"`      // the most waiting for one client
	RevocationDelay int `json:"revocation_delay"` // the most ticks from a Leave to its client's

	firstRefusal string
}

// meter builds a Network.
type meter struct {
	Network
	step    int
	sizes   map[int]int
	revoked map[[2]string]int // the step of each Leave that its client has yet to follow
}

func newMeter() *meter { return &meter{sizes: map[int]int{}, revoked: map[[2]string]int{}} }

func (m *meter) add(f *engine.Frame) {
	m.step++
	for _, t := range f.Net.Sent {
		m.Bytes, m.QueueDepth = m.Bytes+len(t.Bytes), max(m.QueueDepth, t.Queued)
		m.sizes[len(t.Bytes)]++
	}
	var fates [replication.Applied + 1]int
	for _, r := range f.Net.Receipts {
		fates[r.Fate]++
	}
	m.Sent, m.Lost, m.Held = m.Sent+fates[replication.Sent], m.Lost+fates[replication.Lost], m.Held+fates[replication.Held]
	for _, r := range f.Net.Refused {
		if m.Refused++; m.Refused == 1 {
			cause := textfmt.Either(r.Full, fmt.Sprintf("is at the limit of %d waiting", replication.MaxEvents), "has no client, and no owner with one")
			m.firstRefusal = fmt.Sprintf("the %v %q on tick %d: %s %s", r.Kind, r.Text, f.Tick, r.Client, cause)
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
		m.change(c)
	}
}

func (m *meter) change(c replication.Change) {
	switch c.Kind {
	case replication.Entered:
		m.ClientEnters++
	case replication.Left:
		m.ClientLeaves++
		if step, ok := m.revoked[[2]string{c.Client, c.Subject}]; ok {
			m.RevocationDelay = max(m.RevocationDelay, m.step-step)
			delete(m.revoked, [2]string{c.Client, c.Subject})
		}
	case replication.Rewarded:
		m.Rewards++
	case replication.Resynced:
		m.Resyncs++
	case replication.Fought:
	}
}

func (m *meter) result() *Network {
	total, below := 0, 0
	for _, n := range m.sizes {
		total += n
	}
	for _, size := range slices.Sorted(maps.Keys(m.sizes)) {
		if below <= total/2 {
			m.BytesP50 = size
		}
		if below <= total*99/100 {
			m.BytesP99 = size
		}
		below += m.sizes[size]
	}
	return &m.Network
}
