package replication

import (
	"math"
	"slices"
	"sort"
	"unsafe"

	"aoiviz/engine/internal/rng"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// session holds the server's state for one client, the link, and the client itself.
//
// Updates are not queued. Each replicatedEntity has a dirty bit for each field, and the value of a
// field is read when it is sent. As a result, positions coalesce to the newest, the backlog is
// bounded by the number of visible entities, and revoking a field only clears a bit.
type session struct {
	*worker // the worker that is running the session, or that ran it last

	serial  int32
	now     int32      // the System's tick; only Drain runs ahead of that
	pairs   int        // about how many entities it has, for dividing the work
	player  world.Slot // Nobody after the player is gone
	client  Client
	started bool // the session has run at least one tick

	down, up link    // server to client, and client to server
	faults   []Order // Drop, Delay and Repeat orders that are waiting for their message
	credit   int     // unspent budget in bytes; negative after an oversized message

	entities    []replicatedEntity // sorted by slot
	hasChildren bool               // some entry of entities has a parent
	lastVisit   int32              // the Number of the newest visit
	deletes     []reliableMessage
	manifest    reliableMessage // pending while its Number, the first visit after the reconnect, is not 0

	events       []durableEvent
	eventsAcked  int32
	eventsSent   int   // how many of events have been sent
	eventsSentAt int32 // when the retransmission timer of the oldest event started
}

// reliableMessage is a delete or a manifest, which is sent again until it is acknowledged.
type reliableMessage struct {
	wire.Visit
	id     string
	sentAt int32 // 0 if it has not been sent

	// These are set only in a delete.
	endedAt int32 // when the visit ended
	parent  int32 // the Serial of the entity's parent at that time, or noParent
}

func newSession(e *world.Entity, pairs int, random rng.SplitMix64) *session {
	c := &session{serial: e.Serial, pairs: pairs, player: world.Nobody}
	c.client = Client{id: e.ID, serial: e.Serial, Connected: true}
	c.down.rng, c.up.rng = random, rng.New(uint64(random), 1)
	return c
}

// newPairs returns how many snapshots the session sends because it is new.
func (c *session) newPairs() int {
	if c.started {
		return 0
	}
	return c.pairs
}

// updateEntities brings c.entities up to date with the player's visible set, and marks the fields to send.
func (c *session) updateEntities(sight Sight) {
	player := c.slotOf(c.serial)
	if !c.isPlayer(player) {
		player = world.Nobody
	}
	c.client.pruneTombstones(c.worker)
	c.redactHiddenNames()
	if player != c.player {
		c.updateVisits(nil)
		c.player = player
	}

	slots, grants := c.scratch.slots[:0], c.scratch.grants[:0]
	if player != world.Nobody { // a player always sees every field of its own entity
		visible := sight.Visible(player)
		self, _ := slices.BinarySearch(visible, player)
		slots = slices.Insert(append(slots, visible...), self, player)
		grants = slices.Insert(append(grants, sight.Fields(player)...), self, c.codec.All())
	}
	c.scratch.slots, c.scratch.grants = slots, grants
	c.updateVisits(slots)
	for i, slot := range slots {
		r, granted := &c.entities[i], grants[i]
		r.dirty = (r.dirty | c.latest[slot].changed | granted&^r.granted) & granted
		r.granted = granted
	}
	c.updateParents()
	if c.pairs = len(slots); !c.started {
		c.client.Beliefs = c.beliefPool.Resize(nil, len(slots))[:0]
	}
}

// updateVisits begins and ends visits, so that c.entities has exactly the given slots, which are in ascending order.
func (c *session) updateVisits(slots []world.Slot) {
	same := 0 // usually nothing has entered or left, and then nothing is copied
	for same < min(len(slots), len(c.entities)) && c.entities[same].slot == slots[same] {
		same++
	}
	if same == len(slots) && same == len(c.entities) {
		return
	}
	old, merged := c.entities[same:], c.scratch.entities[:0]
	for _, slot := range slots[same:] {
		for ; len(old) > 0 && old[0].slot < slot; old = old[1:] {
			c.endVisit(&old[0])
		}
		if len(old) > 0 && old[0].slot == slot {
			merged, old = append(merged, old[0]), old[1:]
		} else {
			merged = append(merged, c.beginVisit(slot))
		}
	}
	for i := range old {
		c.endVisit(&old[i])
	}
	c.entities, c.scratch.entities = c.entityPool.Resize(c.entities[:same], len(slots)), merged
	copy(c.entities[same:], merged)
}

func (c *session) beginVisit(slot world.Slot) replicatedEntity {
	e := &c.latest[slot]
	c.lastVisit++
	r := replicatedEntity{slot: slot, parent: noParent, number: c.lastVisit, resync: resyncSnapshot}
	// Stop resending the entity's last delete. The new snapshot replaces it, and a resent delete
	// would only make the entity flicker on the client. A child's delete stays, because the client
	// must apply it before the delete of the parent.
	sent := func(d reliableMessage) bool {
		return d.Serial == e.serial && d.Generation == e.generation && d.sentAt != 0 && d.parent == noParent
	}
	if i := slices.IndexFunc(c.deletes, sent); i >= 0 {
		c.deletes, r.announced = slices.Delete(c.deletes, i, i+1), true
	}
	return r
}

// endVisit queues a delete, unless nothing was ever sent about the entity. The delete replaces any
// earlier delete for the same id.
func (c *session) endVisit(r *replicatedEntity) {
	if r.announced {
		visit := c.visit(r)
		c.deletes = slices.DeleteFunc(c.deletes, func(d reliableMessage) bool { return d.Serial == visit.Serial })
		c.deletes = append(c.deletes, reliableMessage{Visit: visit, id: c.world.Entities[r.slot].ID, endedAt: c.now, parent: r.parent})
	}
}

func (c *session) visit(r *replicatedEntity) wire.Visit {
	e := &c.latest[r.slot]
	return wire.Visit{Serial: e.serial, Generation: e.generation, Number: r.number}
}

// setConnected disconnects or reconnects the link. A client that reconnects is sent a manifest, so
// that it drops the entities that are gone, and new snapshots of the other entities.
func (c *session) setConnected(connected bool, out *Outcome) {
	if connected == c.client.Connected {
		return
	}
	c.client.Connected = connected
	c.down.dropAll()
	c.up.dropAll()
	if !connected {
		return
	}
	c.manifest = reliableMessage{Visit: wire.Visit{Number: c.lastVisit + 1}}
	// The manifest replaces the deletes, except those of children: a parent's delete may overtake it.
	c.deletes = slices.DeleteFunc(c.deletes, func(d reliableMessage) bool { return d.parent == noParent })
	c.eventsSent = 0
	for i, old := range c.entities {
		c.lastVisit++
		c.entities[i] = replicatedEntity{slot: old.slot, parent: old.parent, number: c.lastVisit, granted: old.granted, announced: old.announced, sentGrant: old.sentGrant, resync: resyncSnapshot}
	}
	out.Changes = append(out.Changes, Change{Kind: Resynced, Client: c.client.id})
}

func (c *session) setTime(now int32) { c.now, c.client.now = now, now }

// exchangeMessages runs one tick of the link. It delivers the messages that are due in both
// directions, and then the server and the client each send.
func (c *session) exchangeMessages() {
	start, queued, dueBy := len(c.out.bytes), len(c.events), int(c.now)
	c.entitiesIndexed, c.beliefsIndexed = 0, 0 // the worker's indexes were filled for another session
	if c.draining {
		dueBy = math.MaxInt
	}
	if c.client.Connected {
		c.receiveReplies(dueBy)
		c.down.deliver(dueBy, func(packets []byte) { c.client.receive(c.worker, packets) })
		queued = c.send()
		c.client.queuePeriodicReplies(c.worker)
		c.sendReplies()
	}
	c.out.Sent = append(c.out.Sent, Transmission{
		Client: c.serial, First: !c.started, Connected: c.client.Connected, Bytes: c.out.bytes[start:], Queued: queued, Receiver: &c.client,
	})
	c.started = true
}

// receiveReplies handles the acknowledgements and requests that are due by a tick.
func (c *session) receiveReplies(dueBy int) {
	c.up.deliver(dueBy, func(packets []byte) {
		for m := range c.codec.Messages(packets, &c.message) {
			c.receiveReply(m)
		}
	})
}

func (c *session) receiveReply(m *wire.Message) {
	switch m.Kind {
	case wire.AckDelete:
		c.deletes = slices.DeleteFunc(c.deletes, func(d reliableMessage) bool { return d.Visit == m.Visit })
	case wire.AckManifest:
		if m.Sequence == c.manifest.Number {
			c.manifest = reliableMessage{}
		}
	case wire.AckEvents:
		if n := int(m.Sequence - c.eventsAcked); n > 0 {
			c.events = c.events[n:]
			c.eventsAcked = m.Sequence
			c.eventsSent = max(c.eventsSent-n, 0)
			c.eventsSentAt = c.now
		}
	default:
		if r := c.visited(m.Visit); r != nil {
			r.handleReply(&m.Header, c.now)
		}
	}
}

// visited returns the record of a visit, or nil if the visit has ended.
func (c *session) visited(v wire.Visit) *replicatedEntity {
	for { // at most twice: after a wrong guess, the index is filled for this session
		if i := c.entityIndex.Guess(v.Serial); i < uint(len(c.entities)) && c.entities[i].number == v.Number {
			return &c.entities[i]
		}
		if c.entitiesIndexed == len(c.entities) {
			return nil
		}
		for i := range c.entities {
			c.entityIndex.Set(c.latest[c.entities[i].slot].serial, i)
		}
		c.entitiesIndexed = len(c.entities)
	}
}

// entity returns the record of the entity in a slot, or nil if the client may not see it.
func (c *session) entity(slot world.Slot) *replicatedEntity {
	i := sort.Search(len(c.entities), func(i int) bool { return c.entities[i].slot >= slot })
	if i < len(c.entities) && c.entities[i].slot == slot {
		return &c.entities[i]
	}
	return nil
}

// idle reports whether the client has received and acknowledged everything.
func (c *session) idle() bool {
	pending := len(c.deletes)+len(c.events)+len(c.down.inFlight) > 0 || c.manifest.Number != 0
	behind := func(r replicatedEntity) bool { return r.dirty != 0 || r.resync != noResync || r.acked < r.version }
	return c.client.Connected && !pending && !slices.ContainsFunc(c.entities, behind)
}

func (c *session) clone() *session {
	d := *c
	d.worker, d.client = nil, c.client.clone()
	d.down, d.up = c.down.clone(), c.up.clone()
	d.faults = slices.Clone(c.faults)
	d.entities = slices.Clone(c.entities)
	d.deletes = slices.Clone(c.deletes)
	d.events = slices.Clone(c.events)
	return &d
}

func (c *session) bytes() int {
	return int(unsafe.Sizeof(*c)) + len(c.entities)*int(unsafe.Sizeof(replicatedEntity{})) + len(c.client.Beliefs)*int(unsafe.Sizeof(Belief{})) +
		len(c.events)*int(unsafe.Sizeof(durableEvent{})) + len(c.down.bytes) + len(c.up.bytes) + (len(c.down.inFlight)+len(c.up.inFlight))*int(unsafe.Sizeof(burst{}))
}
