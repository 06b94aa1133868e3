package replication

import (
	"slices"

	"aoiviz/engine/internal/intmap"
	"aoiviz/engine/internal/wire"
)

const (
	bufferSize      = 8 // how many early deltas are kept for each entity
	ackEveryTicks   = 4
	gapWaitTicks    = 3 // how long a gap may outlast the jitter before the client sends a Request
	pruneEveryTicks = 64
)

// Client models a player's game client. It knows only the messages that it has decoded.
type Client struct {
	Connected bool
	Beliefs   []Belief // one for each id that the client recently received a message about

	id          string
	serial      int32
	now         int        // the latest tick, as the System counts them
	index       intmap.Map // index into Beliefs, by Serial
	firstVisit  int32      // set by the last manifest: visits with a lower Number are stale
	events      int32      // how many durable events have been applied
	hasBuffered bool       // some belief may have buffered deltas
	earlyEvents []wire.Message
	replies     []wire.Message
}

// ID returns the id of the client's player.
func (c *Client) ID() string { return c.id }

// Belief returns what the client knows about the id with a Serial, or nil. The result points into
// Beliefs.
func (c *Client) Belief(serial int32) *Belief {
	if i := c.index.Get(serial); i >= 0 {
		return &c.Beliefs[i]
	}
	return nil
}

// Age returns how many ticks ago one of the client's beliefs last changed.
func (c *Client) Age(b *Belief) int { return c.now - b.updatedAt }

// receive handles the messages of one packet, in order.
func (c *Client) receive(s *System, packet []byte) {
	m := &s.scratch.message
	for len(packet) > 0 {
		var err error
		if packet, err = s.codec.Decode(packet, m); err != nil {
			return
		}
		c.receiveMessage(s, m)
	}
}

func (c *Client) receiveMessage(s *System, m *wire.Message) {
	switch m.Kind {
	case wire.Event:
		c.receiveEvent(s, m)
	case wire.Manifest:
		c.receiveManifest(s, m)
	default:
		b := c.Belief(m.Serial)
		if b == nil {
			c.index.Add(m.Serial, len(c.Beliefs))
			c.Beliefs = append(c.Beliefs, Belief{Visit: Visit{Serial: m.Serial}, acked: true})
			b = &c.Beliefs[len(c.Beliefs)-1]
		}
		if m.Kind == wire.Delete {
			c.replies = append(c.replies, wire.Message{Kind: wire.AckDelete, Visit: m.Visit})
		}
		c.handleEntityMessage(s, b, m)
		if len(b.buffer) > 0 {
			c.flushBuffer(s, b)
		}
	}
}

// classify decides whether a message is applied, buffered or stale. It relies on two facts: visit
// numbers only increase, and a new generation always starts a new visit.
func (c *Client) classify(b *Belief, m *wire.Message) Fate {
	current := m.Number == b.Number
	earlier := m.Generation < b.Generation || m.Number < max(b.Number, c.firstVisit)
	switch {
	case earlier || current && !b.Alive:
		return Stale
	case m.Kind == wire.Delete:
		return Applied
	case current && m.Version <= b.Version:
		return Stale
	case m.Kind == wire.Snapshot || current && m.Base <= b.Version:
		return Applied
	}
	return Buffered
}

func (c *Client) handleEntityMessage(s *System, b *Belief, m *wire.Message) {
	fate := c.classify(b, m)
	if s.config.NoGenerations && (b.ID != "" || m.Kind != wire.Delta) {
		fate = Applied
	}
	s.outcome.addReceipt(c.serial, m, fate)
	switch {
	case fate == Applied:
		c.apply(s, b, m)
	case fate == Stale:
		b.acked = false // acknowledge again, in case the server is resending because an ack was lost
	case len(b.buffer) == bufferSize:
		b.buffer = nil
		c.replies = append(c.replies, b.gapReport(wire.Resync, m.Visit))
		s.outcome.Changes = append(s.outcome.Changes, Change{Kind: Resynced, Client: c.id, Subject: b.ID})
	default:
		if len(b.buffer) == 0 {
			b.gapSince = s.now
		}
		b.buffer = append(slices.Clip(b.buffer), *m) // copy, because clones share the buffer
		c.hasBuffered = true
	}
}

// flushBuffer applies or drops the buffered deltas that are no longer early.
func (c *Client) flushBuffer(s *System, b *Belief) {
	for i := 0; i < len(b.buffer); i++ {
		if m := b.buffer[i]; c.classify(b, &m) != Buffered {
			b.buffer = slices.Concat(b.buffer[:i], b.buffer[i+1:])
			c.handleEntityMessage(s, b, &m)
			i = -1 // start again: a delta earlier in the buffer may apply now
		}
	}
}

func (c *Client) apply(s *System, b *Belief, m *wire.Message) {
	if m.Kind == wire.Delete || m.Kind == wire.Snapshot && m.Generation != b.Generation {
		c.setAlive(s, b, false)
	}
	if m.Kind == wire.Snapshot {
		b.ID, b.Known = s.interned.id(m.Serial, m.ID), 0 // an optional field that the snapshot leaves out is unknown
	}
	b.Visit, b.Version, b.updatedAt, b.acked = Visit(m.Visit), m.Version, s.now, false
	b.Known = b.Known&m.Granted | m.Set
	if m.Set&s.codec.Position() != 0 {
		b.Pos = m.Pos
	}
	if values := m.Values; len(values) > 0 {
		all := append(append(s.scratch.values[:0], b.Values...), make([]string, len(s.schema)-len(b.Values))...)
		for field := range (m.Set &^ s.codec.Position()).Each {
			all[field], values = values[0], values[1:]
		}
		b.Values, s.scratch.values = s.interned.values(m.Serial, all), all
	}
	c.setAlive(s, b, m.Kind != wire.Delete)
}

func (c *Client) setAlive(s *System, b *Belief, alive bool) {
	if alive != b.Alive && b.Serial != c.serial {
		kind := Left
		if alive {
			kind = Entered
		}
		s.outcome.Changes = append(s.outcome.Changes, Change{Kind: kind, Client: c.id, Subject: b.ID})
	}
	b.Alive = alive
	if !alive {
		b.Known, b.Values = 0, nil
	}
}

func (c *Client) receiveManifest(s *System, m *wire.Message) {
	c.replies = append(c.replies, wire.Message{Kind: wire.AckManifest, Sequence: m.Sequence})
	if m.Sequence <= c.firstVisit {
		s.outcome.addReceipt(c.serial, m, Stale)
		return
	}
	s.outcome.addReceipt(c.serial, m, Applied)
	c.firstVisit = m.Sequence
	listed := map[int32]wire.ManifestEntry{}
	for _, l := range m.Entries {
		listed[l.Serial] = l
	}
	for i := range c.Beliefs {
		if b := &c.Beliefs[i]; b.Number < c.firstVisit {
			b.Known &= listed[b.Serial].Granted
			c.setAlive(s, b, b.Alive && listed[b.Serial].Generation == b.Generation)
			c.flushBuffer(s, b)
		}
	}
}

// receiveEvent applies each durable event exactly once and in order, and replies with a cumulative
// acknowledgement.
func (c *Client) receiveEvent(s *System, m *wire.Message) {
	indexOf := func(sequence int32) int {
		return slices.IndexFunc(c.earlyEvents, func(e wire.Message) bool { return e.Sequence == sequence })
	}
	if m.Sequence <= c.events || m.Sequence > c.events+eventWindow || indexOf(m.Sequence) >= 0 {
		s.outcome.addReceipt(c.serial, m, Stale)
	} else {
		c.earlyEvents = append(c.earlyEvents, *m)
		if m.Sequence > c.events+1 {
			s.outcome.addReceipt(c.serial, m, Buffered)
		}
	}
	for i := indexOf(c.events + 1); i >= 0; i = indexOf(c.events + 1) {
		s.outcome.addReceipt(c.serial, &c.earlyEvents[i], Applied)
		s.outcome.Changes = append(s.outcome.Changes, eventChange(c.id, &c.earlyEvents[i]))
		c.events, c.earlyEvents = c.events+1, slices.Delete(c.earlyEvents, i, i+1)
	}
	c.replies = append(c.replies, wire.Message{Kind: wire.AckEvents, Sequence: c.events})
}

// sendReplies sends the queued replies, the periodic acknowledgements, and requests to fill gaps.
func (c *Client) sendReplies(s *System, send func(*wire.Message)) {
	for i := range c.replies {
		send(&c.replies[i])
	}
	c.replies = c.replies[:0]
	acking := s.draining || (s.now+int(c.serial))%ackEveryTicks == 0
	if !acking && !c.hasBuffered {
		return
	}
	c.hasBuffered = false
	for i := range c.Beliefs {
		b := &c.Beliefs[i]
		c.hasBuffered = c.hasBuffered || len(b.buffer) > 0
		switch {
		case len(b.buffer) > 0 && s.now-b.gapSince >= s.config.JitterTicks+gapWaitTicks:
			b.gapSince = s.now + 2*s.config.LatencyTicks
			s.scratch.message = b.gapReport(wire.Request, b.buffer[len(b.buffer)-1].Visit)
			send(&s.scratch.message)
		case acking && b.Alive && !b.acked:
			b.acked = true
			s.scratch.message = wire.Message{Kind: wire.Ack, Visit: wire.Visit(b.Visit), Version: b.Version}
			send(&s.scratch.message)
		}
	}
}

// pruneTombstones drops the beliefs about entities that were deleted longer ago than any message
// can be delayed. Without it, a client that travels would keep a belief for every entity in the
// world.
func (c *Client) pruneTombstones(s *System) {
	expired := func(b Belief) bool {
		return !b.Alive && len(b.buffer) == 0 && s.now-b.updatedAt > s.config.LatencyTicks+s.config.JitterTicks+s.maxInjectedDelay+pruneEveryTicks
	}
	if (s.now+int(c.serial))%pruneEveryTicks != 0 || !slices.ContainsFunc(c.Beliefs, expired) {
		return
	}
	c.Beliefs = slices.DeleteFunc(c.Beliefs, expired)
	c.index.Clear()
	for i := range c.Beliefs {
		c.index.Add(c.Beliefs[i].Serial, i)
	}
}

func (c *Client) clone() Client {
	d := *c
	d.Beliefs = slices.Clone(c.Beliefs)
	d.index = c.index.Clone()
	d.earlyEvents = slices.Clone(c.earlyEvents)
	d.replies = slices.Clone(c.replies)
	return d
}
