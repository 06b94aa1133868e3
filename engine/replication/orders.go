package replication

import (
	"aoiviz/engine/world"
)

// Verb is what an Order does.
type Verb uint8

// The verbs. The last three act on the next message about one entity.
const (
	Reward Verb = iota
	Connect
	Disconnect
	Drop
	Delay
	Repeat // deliver it, and again later
)

// Order is a command for an entity's client.
type Order struct {
	Verb   Verb
	Entity world.Slot // whose client it is for
	Text   string     // the reward, or the id that the message is about
	Ticks  int        // Delay and Repeat
}

func (s *System) obey(o Order) {
	switch c := s.sessionOf(o.Entity); {
	case o.Verb == Reward:
		s.reward(o)
	case c == nil:
	case o.Verb == Connect || o.Verb == Disconnect:
		c.connect(o.Verb == Connect)
	default:
		c.staged = append(c.staged, o)
		s.longestStaged = max(s.longestStaged, o.Ticks)
	}
}
