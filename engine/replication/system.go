package replication

import (
	"cmp"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/parallel"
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
	shared
	seed       uint64
	now        int32        // the number of ticks run
	sessions   []*session   // sorted by the Serial of the player's id
	values     [][]string   // by Slot: each entity's Values on the latest tick
	players    []world.Slot // the live players
	serials    []int32      // by Slot: a compact copy, for the pass of scanWorld that cannot run in parallel
	hasSession []bool       // by Slot
	outcome    Outcome

	batches []batch
	workers []*worker // by thread; nil until that thread first runs a batch
	pool    parallel.Pool
}

// shared is what every session reads, and no session changes.
type shared struct {
	config Config
	schema world.Schema
	codec  wire.Codec

	linkConfig       Config // the same as config, or a perfect link with no budget while draining
	instant          bool   // linkConfig neither loses, duplicates nor delays a packet
	draining         bool
	maxInjectedDelay int // the longest delay, in ticks, that any Order has asked for

	world  *world.World
	latest []entityState // by Slot
	slots  []world.Slot  // by Serial: the slot of the live entity, or Nobody
}

// NewSystem returns a System with no clients. The seed decides which messages are lost, duplicated
// or delayed. NewSystem panics if the Config is invalid.
func NewSystem(config Config, schema world.Schema, seed uint64) *System {
	config.check()
	must.Between("replication: the length of the Schema", len(schema), 0, world.MaxFields)
	s := &System{shared: shared{config: config, schema: schema, codec: wire.NewCodec(schema)}, seed: seed}
	s.workers = make([]*worker, max(config.Threads, 1))
	s.setLink(config)
	return s
}

func (s *System) setLink(c Config) {
	s.linkConfig, s.instant = c, c.Loss == 0 && c.Duplicate == 0 && c.LatencyTicks == 0 && c.JitterTicks == 0
}

// Tick sends what has changed in w, and delivers the messages that are due. Call it after every
// tick of the interest stage. Each Entity must have its Serial and Generation set. The Outcome is valid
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
	s.runSessions(func(w *worker, i int) {
		w.prefetch(i, sight)
		c := w.sessions[i]
		c.setTime(s.now)
		c.updateEntities(sight)
		c.exchangeMessages()
	})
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
	s.setLink(Config{})
	s.runSessions(func(w *worker, i int) {
		c := w.sessions[i]
		c.setConnected(true, &c.out)
		for round := 0; round < maxRounds && !c.idle(); round++ {
			c.setTime(c.now + int32(c.timeout()) + 1)
			c.exchangeMessages()
		}
	})
	for _, c := range s.sessions {
		s.now = max(s.now, c.now) // a Clone may go on, and no session's time may go back
	}
	return &s.outcome
}

// timeout returns the retransmission timeout: the most ticks that an acknowledgement can take when
// nothing is lost.
func (s *shared) timeout() int {
	return 2*(s.config.LatencyTicks+s.config.JitterTicks) + 2*ackEveryTicks
}

// openSessions creates a session for each player that has none.
func (s *System) openSessions(sight Sight) {
	s.hasSession = slices.Grow(s.hasSession[:0], len(s.latest))[:len(s.latest)]
	clear(s.hasSession)
	for _, c := range s.sessions {
		if slot := s.slotOf(c.serial); slot != world.Nobody {
			s.hasSession[slot] = true
		}
	}
	old := len(s.sessions)
	for _, slot := range s.players {
		if !s.hasSession[slot] {
			e := &s.world.Entities[slot]
			s.sessions = append(s.sessions, newSession(e, 1+len(sight.Visible(slot)), rng.New(s.seed, uint64(e.Serial)<<32|uint64(s.now))))
		}
	}
	if len(s.sessions) > old {
		slices.SortFunc(s.sessions, func(a, b *session) int { return cmp.Compare(a.serial, b.serial) })
	}
}

func (s *shared) slotOf(serial int32) world.Slot {
	if int(serial) < len(s.slots) {
		return s.slots[serial]
	}
	return world.Nobody
}

func (s *shared) isPlayer(slot world.Slot) bool {
	return slot != world.Nobody && s.world.Bodies[slot].Alive && s.world.Bodies[slot].Player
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
func (s *System) Clone() *System {
	c := NewSystem(s.config, s.schema, s.seed)
	c.now = s.now
	c.maxInjectedDelay = s.maxInjectedDelay
	c.latest, c.values = slices.Clone(s.latest), slices.Clone(s.values)
	for _, session := range s.sessions {
		c.sessions = append(c.sessions, session.clone())
	}
	return c
}

// Bytes estimates the memory that a Clone uses.
func (s *System) Bytes() int {
	n := len(s.latest)*int(unsafe.Sizeof(entityState{})) + len(s.values)*int(unsafe.Sizeof([]string{}))
	for _, c := range s.sessions {
		n += c.bytes()
	}
	return n
}
