package replication

import (
	"aoiviz/engine/world"
)

// Verb is what an Order does.
type Verb uint8

// The verbs. The last three inject a fault into the next message about one entity.
const (
	Reward Verb = iota
	Connect
	Disconnect
	Drop
	Delay
	Repeat // deliver the message, and deliver it again later
)

// Order is a command for an entity's client.
type Order struct {
	Verb   Verb
	Entity world.Slot // the entity whose client the order is for
	Text   string     // the reward, or the id that the message is about
	Ticks  int        // the delay, for Delay and Repeat
}

func (s *System) applyOrder(o Order) {
	switch c := s.sessionOf(o.Entity); {
	case o.Verb == Reward:
		s.issueReward(o)
	case c == nil:
	case o.Verb == Connect || o.Verb == Disconnect:
		c.setConnected(o.Verb == Connect, &s.outcome)
	default:
		c.faults = append(c.faults, o)
		s.maxInjectedDelay = max(s.maxInjectedDelay, o.Ticks)
	}
}
