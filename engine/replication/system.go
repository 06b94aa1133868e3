package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/rng"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// Sight says what each player may know. *interest.Tracker implements it. No methods will be added
// to this interface.
type Sight interface {
	Visible(player world.Slot) []world.Slot
	Fields(player world.Slot) []world.FieldSet
}

// System simulates a server and all its clients. It is not safe for concurrent use.
type System struct {
	config   Config
	schema   world.Schema
	codec    wire.Codec
	seed     uint64
	now      int           // the number of ticks run
	sessions []*session    // sorted by the Serial of the player's id
	latest   []entityState // by Slot

	maxInjectedDelay int // the longest delay, in ticks, that any Order has asked for

	world    *world.World
	draining bool
	slots    []world.Slot     // by Serial: the slot of the live entity, or Nobody
	changed  []world.FieldSet // by Slot: the fields that changed on this tick
	outcome  Outcome
	interned interner
	scratch  scratch
}

// entityState is a copy of an entity's fields from the latest tick.
type entityState struct {
	pos         geom.Point
	updateEvery int32
	values      []string
}

type scratch struct {
	hasSession []bool // by Slot
	slots      []world.Slot
	grants     []world.FieldSet
	values     []string
	entities   []replicatedEntity
	due        []*replicatedEntity
	packet     []outgoing
	bytes      []byte
	message    wire.Message
}

// NewSystem returns a System with no clients. The seed decides which messages are lost, duplicated
// or delayed. NewSystem panics if the Config is invalid.
func NewSystem(config Config, schema world.Schema, seed uint64) *System {
	config.check()
	must.Between("replication: the length of the Schema", len(schema), 0, world.MaxFields)
	return &System{config: config, schema: schema, codec: wire.NewCodec(schema), seed: seed}
}

// Tick sends what has changed in w, and delivers the messages that are due. Call it after the
// interest stage's tick. Each Entity must have its Serial and Generation set. The Outcome is valid
// until the next Tick, and must not be changed.
func (s *System) Tick(w *world.World, sight Sight, orders []Order) *Outcome {
	if s.draining {
		panic("replication: Tick after Drain")
	}
	s.outcome.reset()
	if !s.config.Enabled {
		return &s.outcome
	}
	s.now++
	s.scanWorld(w)
	s.openSessions(sight)
	for _, o := range orders {
		s.applyOrder(o)
	}
	for _, a := range w.Attacks {
		s.issueCombatResults(a)
	}
	for _, c := range s.sessions {
		c.updateEntities(sight)
		c.exchangeMessages()
	}
	// After a player is gone, its session stays until the client has acknowledged everything.
	s.sessions = slices.DeleteFunc(s.sessions, func(c *session) bool { return c.player == world.Nobody && c.idle() })
	return &s.outcome
}

// Drain connects every client, and runs the links with no loss, delay or budget until every
// message is acknowledged. Pass the World of the last Tick. Tick panics after Drain, so drain a
// Clone if the run is to continue.
func (s *System) Drain(w *world.World) *Outcome {
	const maxRounds = 4 * MaxEvents / eventWindow
	s.outcome.reset()
	s.scanWorld(w)
	s.draining = true
	for _, c := range s.sessions {
		c.setConnected(true)
		for round := 0; round < maxRounds && !c.idle(); round++ {
			s.now += s.timeout() + 1
			c.exchangeMessages()
		}
	}
	return &s.outcome
}

// timeout returns the retransmission timeout: the most ticks that an acknowledgement can take when
// nothing is lost.
func (s *System) timeout() int {
	return 2*(s.config.LatencyTicks+s.config.JitterTicks) + 2*ackEveryTicks
}

// scanWorld records which entities are alive and which fields changed.
func (s *System) scanWorld(w *world.World) {
	must.Slots("replication", len(w.Bodies), len(w.Entities), len(s.latest))
	s.world = w
	s.changed = slices.Grow(s.changed[:0], len(w.Bodies))[:len(w.Bodies)]
	s.latest = append(s.latest, make([]entityState, len(w.Bodies)-len(s.latest))...)
	for i := range s.slots {
		s.slots[i] = world.Nobody
	}
	for slot := range w.Bodies {
		b, e := &w.Bodies[slot], &w.Entities[slot]
		if !b.Alive {
			continue
		}
		for int(e.Serial) >= len(s.slots) {
			s.slots = append(s.slots, world.Nobody)
		}
		s.slots[e.Serial], s.changed[slot] = world.Slot(slot), 0
		if previous := s.latest[slot].values; len(previous)+len(e.Values) > 0 {
			s.changed[slot] = changedValues(e, &world.Entity{Values: previous})
		}
		if b.Pos != s.latest[slot].pos {
			s.changed[slot] |= s.codec.Position()
		}
		s.latest[slot] = entityState{b.Pos, e.UpdateEveryTicks, e.Values}
	}
}

// openSessions creates a session for each new player.
func (s *System) openSessions(sight Sight) {
	hasSession := slices.Grow(s.scratch.hasSession[:0], len(s.world.Bodies))[:len(s.world.Bodies)]
	clear(hasSession)
	s.scratch.hasSession = hasSession
	for _, c := range s.sessions {
		if slot := s.slotOf(c.serial); slot != world.Nobody {
			hasSession[slot] = true
		}
	}
	newPairs := 0
	for slot := range s.world.Bodies {
		if b, e := &s.world.Bodies[slot], &s.world.Entities[slot]; b.Alive && b.Player && !hasSession[slot] {
			s.sessions = append(s.sessions, newSession(s, e, rng.New(s.seed, uint64(e.Serial)<<32|uint64(s.now))))
			newPairs += 1 + len(sight.Visible(world.Slot(slot)))
		}
	}
	if newPairs > 0 {
		slices.SortFunc(s.sessions, func(a, b *session) int { return cmp.Compare(a.serial, b.serial) })
		s.outcome.reserve(newPairs)
	}
}

func changedValues(a, b *world.Entity) (set world.FieldSet) {
	for field := range max(len(a.Values), len(b.Values)) {
		if a.Value(field) != b.Value(field) {
			set |= 1 << field
		}
	}
	return set
}

func (s *System) slotOf(serial int32) world.Slot {
	if int(serial) < len(s.slots) {
		return s.slots[serial]
	}
	return world.Nobody
}

func (s *System) search(serial int32) (int, bool) {
	return slices.BinarySearchFunc(s.sessions, serial, func(c *session, serial int32) int { return cmp.Compare(c.serial, serial) })
}

func (s *System) sessionOf(slot world.Slot) *session {
	if i, found := s.search(s.world.Entities[slot].Serial); found {
		return s.sessions[i]
	}
	return nil
}

// Client returns a player's client. It returns nil if the player has no client, or if there has
// been no Tick since the System was made or cloned. The Client is valid until the next Tick, and
// must not be changed.
func (s *System) Client(player world.Slot) *Client {
	if s.world == nil {
		return nil
	}
	if c := s.sessionOf(player); c != nil {
		return &c.client
	}
	return nil
}

// Clone returns an independent copy that continues from the same tick.
func (s *System) Clone() *System { return s.CloneSome(func(world.Slot) bool { return true }) }

// CloneSome is like Clone, but saves time and memory for a caller that will Drain the copy and look at
// only some clients. It leaves out the client of each player that is not wanted, unless durable
// events are waiting for that client.
func (s *System) CloneSome(wanted func(player world.Slot) bool) *System {
	c := NewSystem(s.config, s.schema, s.seed)
	c.now = s.now
	c.maxInjectedDelay = s.maxInjectedDelay
	c.latest = slices.Clone(s.latest)
	for _, session := range s.sessions {
		if session.player == world.Nobody || len(session.events) > 0 || wanted(session.player) {
			c.sessions = append(c.sessions, session.clone(c))
		}
	}
	return c
}

// Bytes estimates the memory that a Clone uses.
func (s *System) Bytes() int {
	n := 0
	for _, c := range s.sessions {
		n += c.bytes()
	}
	return n
}
