package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/rng"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// Sight is what each player may know, as an *interest.Tracker gives it. It will gain no methods.
type Sight interface {
	Visible(player world.Slot) []world.Slot
	Fields(player world.Slot) []world.FieldSet
}

// System is a server and all its clients. It is for one goroutine at a time.
type System struct {
	config   Config
	schema   world.Schema
	codec    wire.Codec
	seed     uint64
	now      int        // ticks run
	sessions []*session // by the Serial of the player's id
	last     []state    // by Slot

	longestStaged int // the most ticks that an Order has held a message up

	world    *world.World
	draining bool
	slots    []world.Slot     // by Serial: where it is alive, or Nobody
	changed  []world.FieldSet // by Slot, on this tick
	outcome  Outcome
	scratch  scratch
}

// state is an entity's fields as the last tick left them.
type state struct {
	pos         geom.Point
	updateEvery int32
	values      []string
}

type scratch struct {
	views   []view
	due     []*view
	bytes   []byte
	message wire.Message
}

// NewSystem returns a System with no clients. The seed decides the fate of messages.
// It panics on a bad Config.
func NewSystem(config Config, schema world.Schema, seed uint64) *System {
	config.check()
	must.Between("replication: the length of the Schema", len(schema), 0, world.MaxFields)
	return &System{config: config, schema: schema, codec: wire.NewCodec(schema), seed: seed}
}

// Tick sends what has changed in w, and delivers what is due. It follows the interest
// stage's tick, and needs each Entity's Serial and Generation. The Outcome is valid until
// the next Tick, and must not be changed.
func (s *System) Tick(w *world.World, sight Sight, orders []Order) *Outcome {
	if s.draining {
		panic("replication: Tick after Drain")
	}
	s.outcome.reset()
	if !s.config.Enabled {
		return &s.outcome
	}
	s.now++
	s.survey(w)
	for _, o := range orders {
		s.obey(o)
	}
	for _, a := range w.Attacks {
		s.report(a)
	}
	for _, c := range s.sessions {
		c.follow(sight)
		c.exchange()
	}
	// A client outlives its player until it has heard the last of it.
	s.sessions = slices.DeleteFunc(s.sessions, func(c *session) bool { return c.player == world.Nobody && c.quiet() })
	return &s.outcome
}

// Drain connects every client and runs a perfect, unlimited link until there is nothing
// left to say. It takes the World of the last Tick, and a Tick after it panics: to
// carry on, drain a Clone.
func (s *System) Drain(w *world.World) *Outcome {
	const mostRounds = 4 * MaxEvents / eventWindow
	s.outcome.reset()
	s.survey(w)
	s.draining = true
	for _, c := range s.sessions {
		c.connect(true)
		for round := 0; round < mostRounds && !c.quiet(); round++ {
			s.now += s.timeout() + 1
			c.exchange()
		}
	}
	return &s.outcome
}

// timeout is how long an answer can take when nothing is lost.
func (s *System) timeout() int { return 2*(s.config.LatencyTicks+s.config.JitterTicks) + 2*ackEvery }

// survey notes who is alive and what changed, and gives each player a session.
func (s *System) survey(w *world.World) {
	must.Slots("replication", len(w.Bodies), len(w.Entities), len(s.last))
	s.world = w
	s.changed = slices.Grow(s.changed[:0], len(w.Bodies))[:len(w.Bodies)]
	s.last = append(s.last, make([]state, len(w.Bodies)-len(s.last))...)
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
		if was := s.last[slot].values; len(was)+len(e.Values) > 0 {
			s.changed[slot] = differing(e, &world.Entity{Values: was})
		}
		if b.Pos != s.last[slot].pos {
			s.changed[slot] |= s.codec.Position()
		}
		s.last[slot] = state{b.Pos, e.UpdateEveryTicks, e.Values}

		if !b.Player {
			continue
		}
		if i, found := s.search(e.Serial); !found {
			s.sessions = slices.Insert(s.sessions, i, newSession(s, e, rng.New(s.seed, uint64(e.Serial)<<32|uint64(s.now))))
		}
	}
}

func differing(a, b *world.Entity) (set world.FieldSet) {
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

// Client returns a player's client, or nil if it has none or there has been no Tick since
// the System was made or cloned. It is valid until the next Tick and must not be changed.
func (s *System) Client(player world.Slot) *Client {
	if s.world == nil {
		return nil
	}
	if c := s.sessionOf(player); c != nil {
		return &c.client
	}
	return nil
}

// Clone returns a System that carries on from the same tick, independently.
func (s *System) Clone() *System {
	c := NewSystem(s.config, s.schema, s.seed)
	c.now = s.now
	c.longestStaged = s.longestStaged
	c.last = slices.Clone(s.last)
	for _, session := range s.sessions {
		c.sessions = append(c.sessions, session.clone(c))
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (s *System) Bytes() int {
	n := 0
	for _, c := range s.sessions {
		n += c.bytes()
	}
	return n
}
