package replication

import (
	"slices"

	"aoiviz/engine/world"
)

// packet is one or more messages that arrive together or not at all. The messages are encoded straight
// into the Outcome, with their Sent receipts, so a packet only marks where they start.
type packet struct {
	firstByte, firstReceipt int
	fault                   int // the index in session.faults of the first fault for any of its messages
}

func (c *session) beginPacket() packet {
	return packet{len(c.out.bytes), len(c.out.Receipts), len(c.faults)}
}

// matchFault gives a packet the first fault that waits for a message about an id, unless it has an earlier fault.
func (c *session) matchFault(p *packet, id *string) {
	for i := range p.fault { // there is usually no fault, and not reading the id saves a cache miss
		if c.faults[i].Text == *id {
			p.fault = i
			return
		}
	}
}

// spendBudget subtracts the size of a packet from the budget. If the packet does not fit, it discards
// the packet and reports false. A packet that is larger than a whole tick's budget borrows from later ticks.
func (c *session) spendBudget(p *packet) bool {
	budget, size := c.linkConfig.BudgetBytes, len(c.out.bytes)-p.firstByte
	if budget == 0 {
		return true
	}
	if size > c.credit && c.credit != budget {
		c.out.bytes, c.out.Receipts = c.out.bytes[:p.firstByte], c.out.Receipts[:p.firstReceipt]
		return false
	}
	c.credit -= size
	return true
}

// transmit puts a packet on the link to the client, and applies its injected fault, if any.
func (c *session) transmit(p *packet) {
	bytes := c.out.bytes[p.firstByte:]
	if c.instant && len(c.faults) == 0 {
		c.client.receive(c.worker, bytes)
		return
	}
	sent, fault := c.out.Receipts[p.firstReceipt:], Order{Entity: world.Nobody}
	if p.fault < len(c.faults) && !c.draining {
		fault = c.faults[p.fault]
		c.faults = slices.Delete(c.faults, p.fault, p.fault+1)
	}
	if fault.Verb == Repeat {
		c.sendDown(bytes, 0)
	}
	if fault.Verb == Drop || !c.sendDown(bytes, fault.Ticks) {
		for _, r := range sent {
			r.Fate = Lost
			c.out.Receipts = append(c.out.Receipts, r)
		}
	}
}

// sendDown reports false if the link loses the packet. A packet with no delay arrives at once.
func (c *session) sendDown(packet []byte, extraDelay int) bool {
	copies := c.down.copies(&c.linkConfig)
	for range copies {
		if delay := extraDelay + c.down.delay(&c.linkConfig); delay == 0 {
			c.client.receive(c.worker, packet)
		} else {
			c.down.enqueue(packet, int(c.now)+delay)
		}
	}
	return copies > 0
}

// sendReplies puts the client's replies on the link to the server. The server has already read that link
// on this tick, so a reply takes at least a tick.
func (c *session) sendReplies() {
	packets := c.scratch.bytes[:0]
	for i := range c.replies {
		if packets = c.replies[i].append(packets); c.instant {
			continue // they all share one fate, so they are sent together
		}
		for range c.up.copies(&c.linkConfig) {
			c.up.enqueue(packets, int(c.now)+c.up.delay(&c.linkConfig))
		}
		packets = packets[:0]
	}
	if len(packets) > 0 {
		c.up.enqueue(packets, int(c.now))
	}
	c.replies, c.scratch.bytes = c.replies[:0], packets
}
