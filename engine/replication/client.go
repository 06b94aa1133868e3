package replication

import (
	"maps"
	"slices"

	"aoiviz/engine/internal/wire"
)

const (
	bufferSize = 8  // early deltas, for each entity
	ackEvery   = 4  // ticks
	patience   = 3  // ticks past the jitter, before a gap is asked for
	tidyEvery  = 64 // ticks
)

// Client is what a player's client knows, which is only what it has decoded.
type Client struct {
	Connected bool
	Beliefs   []Belief // one for each id that it has lately heard of

	id      string
	serial  int32
	now     int           // the latest tick, as the System counts them
	index   map[int32]int // of Beliefs, by Serial
	floor   int32         // visits before the last manifest no longer count
	events  int32         // how many have been applied
	waiting bool          // some belief may have a buffer
	early   []wire.Message
	replies []wire.Message
}

// Belief returns what the client knows of the id with a Serial, or nil. It is one of Beliefs.
func (c *Client) Belief(serial int32) *Belief {
	if i, ok := c.index[serial]; ok {
		return &c.Beliefs[i]
	}
	return nil
}

// Age returns how many ticks ago one of the client's beliefs last changed.
func (c *Client) Age(b *Belief) int { return c.now - b.heard }

func (c *Client) receive(s *System, bytes []byte) {
	m := &s.scratch.message
	if _, err := s.codec.Decode(bytes, m); err != nil {
		return
	}
	switch m.Kind {
	case wire.Event:
		c.receiveEvent(s, m)
	case wire.Manifest:
		c.receiveManifest(s, m)
	default:
		b := c.Belief(m.Serial)
		if b == nil {
			c.index[m.Serial] = len(c.Beliefs)
			c.Beliefs = append(c.Beliefs, Belief{Visit: Visit{Serial: m.Serial}, acked: true})
			b = &c.Beliefs[len(c.Beliefs)-1]
		}
		if m.Kind == wire.Delete {
			c.replies = append(c.replies, wire.Message{Kind: wire.AckDelete, Visit: m.Visit})
		}
		c.offer(s, b, m)
		c.unbuffer(s, b)
	}
}

// fateOf is the rule that keeps a client right. Visit numbers only rise, and a
// new generation is always a new visit.
func (c *Client) fateOf(b *Belief, m *wire.Message) Fate {
	current := m.Number == b.Number
	earlier := m.Generation < b.Generation || m.Number < max(b.Number, c.floor)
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

func (c *Client) offer(s *System, b *Belief, m *wire.Message) {
	fate := c.fateOf(b, m)
	if s.config.NoGenerations && (b.ID != "" || m.Kind != wire.Delta) {
		fate = Applied
	}
	s.outcome.note(c.serial, m, fate)
	switch {
	case fate == Applied:
		c.apply(s, b, m)
	case fate == Stale:
		b.acked = false // the server may be repeating itself for want of an ack
	case len(b.buffer) == bufferSize:
		b.buffer = nil
		c.replies = append(c.replies, b.complaint(wire.Resync, m.Visit))
		s.outcome.Changes = append(s.outcome.Changes, Change{Kind: Resynced, Client: c.id, Subject: b.ID})
	default:
		if len(b.buffer) == 0 {
			b.stuckSince = s.now
		}
		b.buffer = append(slices.Clip(b.buffer), *m) // clones share it
		c.waiting = true
	}
}

// unbuffer applies or drops the early deltas whose time has come.
func (c *Client) unbuffer(s *System, b *Belief) {
	for i := 0; i < len(b.buffer); i++ {
		if m := b.buffer[i]; c.fateOf(b, &m) != Buffered {
			b.buffer = slices.Concat(b.buffer[:i], b.buffer[i+1:])
			c.offer(s, b, &m)
			i = -1 // that may have made way for an earlier one
		}
	}
}

func (c *Client) apply(s *System, b *Belief, m *wire.Message) {
	if m.Kind == wire.Delete || m.Kind == wire.Snapshot && m.Generation != b.Generation {
		c.setAlive(s, b, false)
	}
	if m.Kind == wire.Snapshot {
		b.ID = m.ID
	}
	b.Visit, b.Version, b.heard, b.acked = Visit(m.Visit), m.Version, s.now, false
	b.Known = b.Known&m.Granted | m.Set
	if m.Set&s.codec.Position() != 0 {
		b.Pos = m.Pos
	}
	if values := m.Values; len(values) > 0 {
		b.Values = append(slices.Clone(b.Values), make([]string, len(s.schema)-len(b.Values))...)
		for field := range (m.Set &^ s.codec.Position()).Each {
			b.Values[field], values = values[0], values[1:]
		}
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
	if m.Sequence <= c.floor {
		s.outcome.note(c.serial, m, Stale)
		return
	}
	s.outcome.note(c.serial, m, Applied)
	c.floor = m.Sequence
	listed := map[int32]wire.Listing{}
	for _, l := range m.Listings {
		listed[l.Serial] = l
	}
	for i := range c.Beliefs {
		if b := &c.Beliefs[i]; b.Number < c.floor {
			b.Known &= listed[b.Serial].Granted
			c.setAlive(s, b, b.Alive && listed[b.Serial].Generation == b.Generation)
			c.unbuffer(s, b)
		}
	}
}

// receiveEvent applies events once each, and in order.
func (c *Client) receiveEvent(s *System, m *wire.Message) {
	numbered := func(sequence int32) int {
		return slices.IndexFunc(c.early, func(e wire.Message) bool { return e.Sequence == sequence })
	}
	if m.Sequence <= c.events || m.Sequence > c.events+eventWindow || numbered(m.Sequence) >= 0 {
		s.outcome.note(c.serial, m, Stale)
	} else {
		c.early = append(c.early, *m)
		if m.Sequence > c.events+1 {
			s.outcome.note(c.serial, m, Buffered)
		}
	}
	for i := numbered(c.events + 1); i >= 0; i = numbered(c.events + 1) {
		s.outcome.note(c.serial, &c.early[i], Applied)
		s.outcome.Changes = append(s.outcome.Changes, eventChange(c.id, &c.early[i]))
		c.events, c.early = c.events+1, slices.Delete(c.early, i, i+1)
	}
	c.replies = append(c.replies, wire.Message{Kind: wire.AckEvents, Sequence: c.events})
}

// speak sends the client's answers, acks and requests.
func (c *Client) speak(s *System, send func(*wire.Message)) {
	for i := range c.replies {
		send(&c.replies[i])
	}
	c.replies = c.replies[:0]
	acking := s.draining || (s.now+int(c.serial))%ackEvery == 0
	if !acking && !c.waiting {
		return
	}
	c.waiting = false
	for i := range c.Beliefs {
		b := &c.Beliefs[i]
		c.waiting = c.waiting || len(b.buffer) > 0
		switch {
		case len(b.buffer) > 0 && s.now-b.stuckSince >= s.config.JitterTicks+patience:
			b.stuckSince = s.now + 2*s.config.LatencyTicks
			s.scratch.message = b.complaint(wire.Request, b.buffer[len(b.buffer)-1].Visit)
			send(&s.scratch.message)
		case acking && b.Alive && !b.acked:
			b.acked = true
			s.scratch.message = wire.Message{Kind: wire.Ack, Visit: wire.Visit(b.Visit), Version: b.Version}
			send(&s.scratch.message)
		}
	}
}

// forget drops the beliefs that ended longer ago than any message can take. Or else a
// client that wanders would come to hold one for every entity there is.
func (c *Client) forget(s *System) {
	over := func(b Belief) bool {
		return !b.Alive && len(b.buffer) == 0 && s.now-b.heard > s.config.LatencyTicks+s.config.JitterTicks+s.longestStaged+tidyEvery
	}
	if (s.now+int(c.serial))%tidyEvery != 0 || !slices.ContainsFunc(c.Beliefs, over) {
		return
	}
	c.Beliefs = slices.DeleteFunc(c.Beliefs, over)
	clear(c.index)
	for i := range c.Beliefs {
		c.index[c.Beliefs[i].Serial] = i
	}
}

func (c *Client) clone() Client {
	d := *c
	d.Beliefs = slices.Clone(c.Beliefs)
	d.index = maps.Clone(c.index)
	d.early = slices.Clone(c.early)
	d.replies = slices.Clone(c.replies)
	return d
}
