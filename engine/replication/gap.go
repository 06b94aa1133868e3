package replication

import (
	"slices"

	"aoiviz/engine/internal/wire"
)

const (
	bufferSize   = 8 // how many early deltas are kept for each entity
	gapWaitTicks = 3 // how long a gap may outlast the jitter before the client sends a Request
)

// gap holds the deltas about one entity that arrived before an earlier message did.
type gap struct {
	deltas []wire.Message // the slice is replaced and never changed, because clones share it
	since  int
}

func (c *Client) setGap(b *Belief, g gap) {
	if b.buffered = uint8(len(g.deltas)); b.buffered == 0 {
		delete(c.gaps, b.Serial)
		return
	}
	if c.gaps == nil {
		c.gaps = map[int32]gap{}
	}
	c.gaps[b.Serial] = g
}

// bufferDelta keeps an early delta. If the buffer is full, it asks for a snapshot instead.
func (c *Client) bufferDelta(w *worker, b *Belief, m *wire.Message) {
	g := c.gaps[b.Serial]
	switch len(g.deltas) {
	case bufferSize:
		c.setGap(b, gap{})
		w.replies = append(w.replies, b.gapReport(wire.Resync, m.Visit))
		w.out.Changes = append(w.out.Changes, Change{Kind: Resynced, Client: c.id, Subject: b.ID})
		return
	case 0:
		g.since = int(c.now)
	}
	g.deltas = append(slices.Clip(g.deltas), m.Clone())
	c.setGap(b, g)
}

// flushBuffer applies or drops the buffered deltas that are no longer early.
func (c *Client) flushBuffer(w *worker, b *Belief) {
	g := c.gaps[b.Serial]
	for i := 0; i < len(g.deltas); i++ {
		if m := &g.deltas[i]; c.classify(b, m) != Buffered {
			g.deltas = slices.Concat(g.deltas[:i], g.deltas[i+1:])
			c.setGap(b, g)
			c.handleEntityMessage(w, b, m)
			i = -1 // start again: a delta earlier in the buffer may apply now
		}
	}
}

// dueRequest returns a Request if a belief's gap has lasted longer than reordering can explain.
func (c *Client) dueRequest(config *Config, b *Belief) (r reply, due bool) {
	g := c.gaps[b.Serial]
	if int(c.now)-g.since < config.JitterTicks+gapWaitTicks {
		return reply{}, false
	}
	g.since = int(c.now) + 2*config.LatencyTicks
	c.setGap(b, g)
	return b.gapReport(wire.Request, g.deltas[len(g.deltas)-1].Visit), true
}

// gapReport returns a Request or a Resync with the version that the client has of a visit.
func (b *Belief) gapReport(kind wire.Kind, visit wire.Visit) reply {
	r := reply{kind: kind, visit: visit}
	if Visit(visit) == b.Visit {
		r.number = b.Version
	}
	return r
}
