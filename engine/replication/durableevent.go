package replication

import (
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// durableEvent is an event that stays queued until the client has acknowledged it.
type durableEvent struct {
	message wire.DurableEvent
	other   int32 // the Serial of the entity that the event names, if any
}

// issueReward queues a reward for the entity's client, or else for its owner's client.
func (s *System) issueReward(o Order) {
	c, e := s.sessionOf(o.Entity), &s.world.Entities[o.Entity]
	if i := slices.IndexFunc(s.sessions, func(c *session) bool { return c.client.id == e.Owner }); c == nil && i >= 0 {
		c = s.sessions[i]
	}
	if c == nil {
		s.outcome.Refused = append(s.outcome.Refused, Refusal{Change: Change{Kind: Rewarded, Client: e.ID, Text: o.Text}})
		return
	}
	s.queueEvent(c, durableEvent{message: wire.DurableEvent{Reward: true, Text: o.Text}})
}

// issueCombatResults queues the result of an attack for the attacker and the target.
func (s *System) issueCombatResults(a world.Attack) {
	tell := func(to, other world.Slot, text string) {
		if c, e := s.sessionOf(to), &s.world.Entities[other]; c != nil {
			s.queueEvent(c, durableEvent{wire.DurableEvent{Text: text, ID: e.ID}, e.Serial})
		}
	}
	result := "missed"
	if a.Landed {
		result = "hit"
	}
	tell(a.Attacker, a.Target, result)
	tell(a.Target, a.Attacker, "was "+result)
}

func (s *System) queueEvent(c *session, e durableEvent) {
	out, change := &s.outcome, eventChange(c.client.id, &e.message)
	if len(c.events) == MaxEvents {
		out.Refused = append(out.Refused, Refusal{Change: change, Full: true})
		return
	}
	out.Issued = append(out.Issued, change)
	if s.config.CoalesceEvents && len(c.events) > c.eventsSent {
		c.events = c.events[:len(c.events)-1]
	}
	e.message.Sequence = c.eventsAcked + int32(len(c.events)) + 1
	c.events = append(c.events, e)
}

func eventChange(client string, m *wire.DurableEvent) Change {
	if m.Reward {
		return Change{Kind: Rewarded, Client: client, Text: m.Text}
	}
	return Change{Kind: Fought, Client: client, Subject: m.ID, Text: m.Text}
}

// MaxEvents is how many durable events may wait for one client.
const MaxEvents = 4096

// redactHiddenNames removes the id from each queued event that names an entity that is now hidden
// from the player.
func (c *session) redactHiddenNames() {
	if len(c.events) == 0 {
		return
	}
	var self world.Standing
	if slot := c.slotOf(c.serial); slot != world.Nobody {
		self = c.world.Entities[slot].Standing
	}
	for i := range c.events {
		e := &c.events[i]
		if other := c.slotOf(e.other); e.message.ID != "" && other != world.Nobody && c.world.Entities[other].HiddenFrom(&self) {
			e.message.ID = ""
		}
	}
}
