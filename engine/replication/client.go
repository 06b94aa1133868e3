package replication

import (
	"maps"
	"slices"

	"aoiviz/engine/internal/wire"
)

const (
	ackEveryTicks   = 4
	pruneEveryTicks = 64
)

// Client models a player's game client. It knows only the messages that it has decoded.
type Client struct {
	Connected bool
	Beliefs   []Belief // one for each id that the client recently received a message about

	id          string
	serial      int32
	now         int32         // the latest tick, as the System counts them
	firstVisit  int32         // set by the last manifest: visits with a lower Number are stale
	events      int32         // how many durable events have been applied
	gaps        map[int32]gap // by Serial
	earlyEvents []wire.DurableEvent
}

// reply is a message from a client to the server.
type reply struct {
	kind   wire.Kind
	visit  wire.Visit
	number int32 // the version of the visit, or the sequence number of the event or the manifest
}

// ID returns the id of the client's player.
func (c *Client) ID() string { return c.id }

// Belief returns what the client knows about the id with a Serial, or nil. The result points into
// Beliefs. The search is linear, so range over Beliefs to read them all.
func (c *Client) Belief(serial int32) *Belief {
	for i := range c.Beliefs {
		if b := &c.Beliefs[i]; b.Serial == serial {
			return b
		}
	}
	return nil
}

// Age returns how many ticks ago one of the client's beliefs last changed.
func (c *Client) Age(b *Belief) int { return int(c.now - b.updatedAt) }

// receive handles the messages of one or more packets, in order.
func (c *Client) receive(w *worker, bytes []byte) {
	for m := range w.codec.Messages(bytes, &w.message) {
		c.receiveMessage(w, m)
	}
}

func (c *Client) receiveMessage(w *worker, m *wire.Message) {
	switch m.Kind {
	case wire.Snapshot, wire.Delta:
	case wire.Delete:
		w.replies = append(w.replies, reply{kind: wire.AckDelete, visit: m.Visit})
	case wire.Event:
		c.receiveEvent(w, m.Event())
		return
	case wire.Manifest:
		c.receiveManifest(w, m)
		return
	default: // only a client sends the other kinds
		return
	}
	var b *Belief
	if i := w.beliefIndex.Guess(m.Serial); i < uint(len(c.Beliefs)) && c.Beliefs[i].Serial == m.Serial {
		b = &c.Beliefs[i]
	} else {
		b = c.findOrAddBelief(w, m.Serial)
	}
	if c.handleEntityMessage(w, b, m); b.buffered > 0 {
		c.flushBuffer(w, b)
	}
}

func (c *Client) findOrAddBelief(w *worker, serial int32) *Belief {
	for ; w.beliefsIndexed < len(c.Beliefs); w.beliefsIndexed++ {
		w.beliefIndex.Set(c.Beliefs[w.beliefsIndexed].Serial, w.beliefsIndexed)
	}
	if i := w.beliefIndex.Guess(serial); i < uint(len(c.Beliefs)) && c.Beliefs[i].Serial == serial {
		return &c.Beliefs[i]
	}
	if n := len(c.Beliefs); n == cap(c.Beliefs) {
		c.Beliefs = w.beliefPool.Resize(c.Beliefs, n+1)[:n]
	}
	c.Beliefs = append(c.Beliefs, Belief{Visit: Visit{Serial: serial}, acked: true})
	return &c.Beliefs[len(c.Beliefs)-1]
}

// classify decides whether a message is applied, buffered or stale. It relies on two facts: visit
// numbers only increase, and a new generation always starts a new visit.
func (c *Client) classify(b *Belief, m *wire.Message) Fate {
	current := m.Number == b.Number
	switch {
	case m.Generation < b.Generation || m.Number < max(b.Number, c.firstVisit):
		return Stale
	case current && (!b.Alive || m.Kind != wire.Delete && m.Version <= b.Version):
		return Stale
	case m.Kind != wire.Delta || current && m.Base <= b.Version:
		return Applied
	}
	return Buffered
}

func (c *Client) handleEntityMessage(w *worker, b *Belief, m *wire.Message) {
	fate := c.classify(b, m)
	if w.config.NoGenerations && (b.ID != "" || m.Kind != wire.Delta) {
		fate = Applied
	}
	w.out.addReceipt(c.serial, &m.Header, fate)
	switch fate {
	case Applied:
		c.apply(w, b, m)
	case Stale:
		b.acked = false // acknowledge again, in case the server is resending because an ack was lost
	default:
		c.bufferDelta(w, b, m)
	}
}

func (c *Client) apply(w *worker, b *Belief, m *wire.Message) {
	if m.Kind == wire.Snapshot {
		c.setAlive(w, b, b.Alive && m.Generation == b.Generation)
		b.ID, b.Known = w.internID(m), 0 // an optional field that the snapshot leaves out is unknown
	}
	b.Visit, b.Version, b.updatedAt, b.acked = Visit(m.Visit), m.Version, c.now, false
	b.Known = b.Known&m.Granted | m.Set
	if m.Set&w.codec.Position() != 0 {
		b.Pos = m.Pos
	}
	if m.Set&^w.codec.Position() != 0 {
		b.Values = w.internValues(b.Values, m)
	}
	if alive := m.Kind != wire.Delete; alive != b.Alive {
		c.setAlive(w, b, alive)
	}
}

func (c *Client) setAlive(w *worker, b *Belief, alive bool) {
	if alive != b.Alive && b.Serial != c.serial {
		kind := Left
		if alive {
			kind = Entered
		}
		w.out.Changes = append(w.out.Changes, Change{Kind: kind, Client: c.id, Subject: b.ID})
	}
	b.Alive = alive
	if !alive {
		b.Known, b.Values = 0, nil
	}
}

func (c *Client) receiveManifest(w *worker, m *wire.Message) {
	w.replies = append(w.replies, reply{kind: wire.AckManifest, number: m.Sequence})
	if m.Sequence <= c.firstVisit {
		w.out.addSequenceReceipt(c.serial, Manifest, m.Sequence, Stale)
		return
	}
	w.out.addSequenceReceipt(c.serial, Manifest, m.Sequence, Applied)
	c.firstVisit = m.Sequence
	listed := m.Entries()
	for i := range c.Beliefs {
		if b := &c.Beliefs[i]; b.Number < c.firstVisit {
			b.Known &= listed[b.Serial].Granted
			c.setAlive(w, b, b.Alive && listed[b.Serial].Generation == b.Generation)
			c.flushBuffer(w, b)
		}
	}
}

// receiveEvent applies each durable event exactly once and in order, and replies with a cumulative
// acknowledgement.
func (c *Client) receiveEvent(w *worker, e wire.DurableEvent) {
	indexOf := func(sequence int32) int {
		return slices.IndexFunc(c.earlyEvents, func(e wire.DurableEvent) bool { return e.Sequence == sequence })
	}
	if e.Sequence <= c.events || e.Sequence > c.events+eventWindow || indexOf(e.Sequence) >= 0 {
		w.out.addSequenceReceipt(c.serial, Event, e.Sequence, Stale)
	} else {
		c.earlyEvents = append(c.earlyEvents, e)
		if e.Sequence > c.events+1 {
			w.out.addSequenceReceipt(c.serial, Event, e.Sequence, Buffered)
		}
	}
	for i := indexOf(c.events + 1); i >= 0; i = indexOf(c.events + 1) {
		w.out.addSequenceReceipt(c.serial, Event, c.events+1, Applied)
		w.out.Changes = append(w.out.Changes, eventChange(c.id, &c.earlyEvents[i]))
		c.events, c.earlyEvents = c.events+1, slices.Delete(c.earlyEvents, i, i+1)
	}
	w.replies = append(w.replies, reply{kind: wire.AckEvents, number: c.events})
}

// queuePeriodicReplies adds the acknowledgements and the requests to fill gaps that are due.
func (c *Client) queuePeriodicReplies(w *worker) {
	acking := w.draining || (int(c.now)+int(c.serial))%ackEveryTicks == 0
	if !acking && len(c.gaps) == 0 {
		return
	}
	for i := range c.Beliefs {
		b := &c.Beliefs[i]
		if b.buffered > 0 {
			if request, due := c.dueRequest(&w.config, b); due {
				w.replies = append(w.replies, request)
				continue
			}
		}
		if acking && b.Alive && !b.acked {
			b.acked = true
			w.replies = append(w.replies, reply{wire.Ack, wire.Visit(b.Visit), b.Version})
		}
	}
}

func (r *reply) append(b []byte) []byte {
	if r.kind == wire.AckEvents || r.kind == wire.AckManifest {
		return wire.AppendSequence(b, r.kind, r.number)
	}
	return wire.AppendVisit(b, r.kind, r.visit, r.number)
}

// pruneTombstones drops the beliefs about entities that were deleted longer ago than any message
// can be delayed. Without it, a client that travels would keep a belief for every entity in the
// world.
func (c *Client) pruneTombstones(w *worker) {
	if (int(c.now)+int(c.serial))%pruneEveryTicks != 0 {
		return
	}
	keepTicks := w.config.LatencyTicks + w.config.JitterTicks + w.maxInjectedDelay + pruneEveryTicks
	c.Beliefs = slices.DeleteFunc(c.Beliefs, func(b Belief) bool { return !b.Alive && b.buffered == 0 && c.Age(&b) > keepTicks })
}

func (c *Client) clone() Client {
	d := *c
	d.Beliefs = slices.Clone(c.Beliefs)
	d.gaps = maps.Clone(c.gaps)
	d.earlyEvents = slices.Clone(c.earlyEvents)
	return d
}
