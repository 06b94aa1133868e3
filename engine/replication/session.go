package replication

import (
	"slices"
	"sort"
	"unsafe"

	"aoiviz/engine/internal/rng"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// session is the server's side of one client, the link, and the client itself.
//
// It queues no updates. A view marks which fields are due, and their values are
// read when they are sent. So positions coalesce, the queue is bounded by what
// is visible, and revoking a field is clearing a bit.
type session struct {
	*System
	serial int32
	player world.Slot // Nobody once it has gone
	client Client
	spoken bool // it has had a tick

	down, up link
	staged   []Order
	credit   int // bytes; negative after an oversized message

	views    []view // by slot
	visits   int32
	deletes  []farewell
	manifest farewell // pending while its Number, the snapshot id, is not 0

	events      []durable
	eventsAcked int32
	eventsSent  int // of events
	eventsSince int // when the oldest was last sent
}

// farewell is a message that is sent until it is acknowledged.
type farewell struct {
	wire.Visit
	id     string
	sentAt int // 0 if never
}

func newSession(s *System, e *world.Entity, d rng.SplitMix64) *session {
	c := &session{System: s, serial: e.Serial, player: world.Nobody}
	c.client = Client{id: e.ID, serial: e.Serial, Connected: true, index: map[int32]int{}}
	c.down.rng, c.up.rng = d, rng.New(uint64(d), 1)
	return c
}

// follow brings the views into line with what the player may see. That includes
// all of itself.
func (c *session) follow(sight Sight) {
	player := c.slotOf(c.serial)
	if player != world.Nobody && !c.world.Bodies[player].Player {
		player = world.Nobody
	}
	c.client.forget(c.System)
	old, views := c.views, c.scratch.views[:0]
	if player != c.player {
		for i := range old {
			c.end(&old[i])
		}
		old, c.player = nil, player
	}
	keep := func(slot world.Slot, granted world.FieldSet) {
		for ; len(old) > 0 && old[0].slot < slot; old = old[1:] {
			c.end(&old[0])
		}
		if len(old) > 0 && old[0].slot == slot {
			views = append(views, old[0])
			old = old[1:]
		} else {
			views = append(views, c.begin(slot))
		}
		v := &views[len(views)-1]
		v.dirty = (v.dirty | c.changed[slot] | granted&^v.granted) & granted
		v.granted = granted
	}
	if player != world.Nobody {
		visible, fields := sight.Visible(player), sight.Fields(player)
		self, _ := slices.BinarySearch(visible, player)
		for i, slot := range visible[:self] {
			keep(slot, fields[i])
		}
		keep(player, c.codec.All())
		for i := self; i < len(visible); i++ {
			keep(visible[i], fields[i])
		}
	}
	c.conceal()
	for i := range old {
		c.end(&old[i])
	}
	c.views = append(c.views[:0], views...)
	c.scratch.views = views
}

func (c *session) begin(slot world.Slot) view {
	e := &c.world.Entities[slot]
	c.visits++
	v := view{slot: slot, Visit: wire.Visit{Serial: e.Serial, Generation: e.Generation, Number: c.visits}, remedy: snapshot}
	// Sending its last delete again would only make it blink: the snapshot stands for that.
	sent := func(f farewell) bool { return f.Serial == v.Serial && f.Generation == v.Generation && f.sentAt != 0 }
	if i := slices.IndexFunc(c.deletes, sent); i >= 0 {
		c.deletes, v.known = slices.Delete(c.deletes, i, i+1), true
	}
	return v
}

// end queues a delete, unless the client never heard of the entity. It stands
// for any earlier one, so there is at most one for each id.
func (c *session) end(v *view) {
	if v.known {
		c.deletes = slices.DeleteFunc(c.deletes, func(f farewell) bool { return f.Serial == v.Serial })
		c.deletes = append(c.deletes, farewell{Visit: v.Visit, id: c.world.Entities[v.slot].ID})
	}
}

// connect cuts or restores the link. A client that comes back is sent a manifest,
// by which it drops what has gone, and a new snapshot of the rest.
func (c *session) connect(connected bool) {
	if connected == c.client.Connected {
		return
	}
	c.client.Connected, c.down.inFlight, c.up.inFlight = connected, nil, nil
	if !connected {
		return
	}
	c.manifest = farewell{Visit: wire.Visit{Number: c.visits + 1}}
	c.deletes = nil
	c.eventsSent = 0
	for i, old := range c.views {
		c.visits++
		old.Number = c.visits
		c.views[i] = view{slot: old.slot, Visit: old.Visit, granted: old.granted, known: old.known, told: old.told, remedy: snapshot}
	}
	c.outcome.Changes = append(c.outcome.Changes, Change{Kind: Resynced, Client: c.client.id})
}

// exchange is one tick on the link: answers up, then news down.
func (c *session) exchange() {
	out, start := &c.outcome, len(c.outcome.bytes)
	c.client.now = c.now
	queued := len(c.events)
	if c.client.Connected {
		c.up.deliver(c.System, c.hear)
		c.down.deliver(c.System, c.arrive)
		queued = c.send()
		c.client.speak(c.System, func(m *wire.Message) {
			c.scratch.bytes = c.codec.Append(c.scratch.bytes[:0], m)
			c.up.carry(c.System, c.scratch.bytes, 0, nil)
		})
	}
	out.Sent = append(out.Sent, Transmission{
		Client: c.serial, First: !c.spoken, Connected: c.client.Connected, Bytes: out.bytes[start:], Queued: queued,
	})
	c.spoken = true
}

func (c *session) arrive(bytes []byte) { c.client.receive(c.System, bytes) }

// hear takes in one of the client's messages.
func (c *session) hear(bytes []byte) {
	m := &c.scratch.message
	if _, err := c.codec.Decode(bytes, m); err != nil {
		return
	}
	switch m.Kind {
	case wire.AckDelete:
		c.deletes = slices.DeleteFunc(c.deletes, func(f farewell) bool { return f.Visit == m.Visit })
	case wire.AckManifest:
		if m.Sequence == c.manifest.Number {
			c.manifest = farewell{}
		}
	case wire.AckEvents:
		if n := int(m.Sequence - c.eventsAcked); n > 0 {
			c.events = c.events[n:]
			c.eventsAcked = m.Sequence
			c.eventsSent = max(c.eventsSent-n, 0)
			c.eventsSince = c.now
		}
	default:
		slot := c.slotOf(m.Serial)
		i := sort.Search(len(c.views), func(i int) bool { return c.views[i].slot >= slot })
		if i < len(c.views) && c.views[i].slot == slot && c.views[i].Visit == m.Visit {
			c.views[i].answered(m, c.now)
		}
	}
}

// quiet reports whether the client has heard and acknowledged everything.
func (c *session) quiet() bool {
	pending := len(c.deletes)+len(c.events)+len(c.down.inFlight) > 0 || c.manifest.Number != 0
	behind := func(v view) bool { return v.dirty != 0 || v.remedy != none || v.acked < v.version }
	return c.client.Connected && !pending && !slices.ContainsFunc(c.views, behind)
}

func (c *session) clone(s *System) *session {
	d := *c
	d.System, d.client = s, c.client.clone()
	d.down.inFlight = slices.Clone(c.down.inFlight)
	d.up.inFlight = slices.Clone(c.up.inFlight)
	d.staged = slices.Clone(c.staged)
	d.views = slices.Clone(c.views)
	d.deletes = slices.Clone(c.deletes)
	d.events = slices.Clone(c.events)
	return &d
}

func (c *session) bytes() int {
	return int(unsafe.Sizeof(*c)) + len(c.views)*int(unsafe.Sizeof(view{})) + len(c.client.Beliefs)*int(unsafe.Sizeof(Belief{})+16) +
		len(c.events)*int(unsafe.Sizeof(durable{})) + (len(c.down.inFlight)+len(c.up.inFlight))*int(unsafe.Sizeof(packet{}))
}
