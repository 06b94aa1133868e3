package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// eventWindow is the size of the sliding window: how many durable events may be sent but not yet
// acknowledged.
const eventWindow = 64

// send sends one tick's messages, and returns how many updates and events are still waiting.
// Manifests, deletes and revocations remove knowledge, so they do not count against the budget.
// Durable events use the budget first, and updates use the rest.
func (c *session) send() (queued int) {
	c.credit = min(c.credit+c.config.BudgetBytes, c.config.BudgetBytes)
	c.sendManifest()
	c.sendDeletes()
	budgetLeft := c.sendEvents()

	due := c.scratch.due[:0]
	for i := range c.entities {
		if r := &c.entities[i]; c.checkDue(r) {
			due = append(due, r)
		}
	}
	c.scratch.due = due
	if c.config.BudgetBytes > 0 {
		slices.SortStableFunc(due, func(a, b *replicatedEntity) int { return cmp.Compare(c.priority(b), c.priority(a)) })
	}
	if c.config.ChildFirst {
		slices.SortStableFunc(due, func(a, b *replicatedEntity) int { return cmp.Compare(c.depth(b), c.depth(a)) })
	}
	var omit world.FieldSet
	if c.codec.Optional() != 0 && !c.allFit(due) {
		omit = c.codec.Optional()
	}
	for _, r := range due {
		if r.dueSince == 0 {
			continue // it was in the packet of another member of its family
		}
		// After one update does not fit, send no more. Otherwise small updates would starve a
		// large update.
		budgetLeft = budgetLeft && c.sendUpdate(r, omit)
		if !budgetLeft {
			c.addReceipt(&wire.Message{Kind: r.kind(), Visit: r.Visit, Version: r.version + 1}, Held)
			queued++
		}
	}
	for i := range c.entities {
		if r := &c.entities[i]; r.sentGrant&^r.granted != 0 {
			c.sendRevocation(r)
		}
	}
	return queued + len(c.events) - c.eventsSent
}

func (c *session) overdue(m *reliableMessage) bool {
	return m.sentAt == 0 || c.now-m.sentAt > c.timeout()
}

// sendManifest sends the manifest if it is due. The deletes of children come first in its packet,
// because the manifest may drop their parents.
func (c *session) sendManifest() {
	if c.manifest.Number == 0 || !c.overdue(&c.manifest) {
		return
	}
	c.manifest.sentAt = c.now
	packet := c.scratch.packet[:0]
	for i := range c.deletes {
		if d := &c.deletes[i]; d.parent != noParent {
			packet = c.appendDeletes(packet, c.topDelete(d))
		}
	}
	c.transmit(append(packet, outgoing{c.manifestMessage(), new(string)}))
}

func (c *session) sendDeletes() {
	for i := range c.deletes {
		if d := &c.deletes[i]; c.overdue(d) {
			c.transmit(c.appendDeletes(c.scratch.packet[:0], c.topDelete(d)))
		}
	}
}

func (c *session) manifestMessage() wire.Message {
	m := wire.Message{Kind: wire.Manifest, Sequence: c.manifest.Number}
	for i := range c.entities {
		if r := &c.entities[i]; r.announced {
			if r.version == 0 {
				r.sentGrant &= r.granted
			}
			m.Entries = append(m.Entries, wire.ManifestEntry{Serial: r.Serial, Generation: r.Generation, Granted: r.sentGrant & r.granted})
		}
	}
	return m
}

// sendEvents sends the durable events in the window, and reports whether they all fit the budget.
// After a timeout it starts again from the oldest unacknowledged event (Go-Back-N).
func (c *session) sendEvents() bool {
	if c.eventsSent == 0 || c.now-c.eventsSentAt > c.timeout() {
		c.eventsSent, c.eventsSentAt = 0, c.now
	}
	for ; c.eventsSent < min(len(c.events), eventWindow); c.eventsSent++ {
		m := &c.events[c.eventsSent].message
		c.scratch.packet = append(c.scratch.packet[:0], outgoing{*m, &m.ID})
		packet := c.scratch.packet
		if !c.spendBudget(packet) {
			c.addReceipt(m, Held)
			return false
		}
		c.transmit(packet)
	}
	return true
}

// checkDue updates an entity's timers, and reports whether the entity has an update to send.
func (c *session) checkDue(r *replicatedEntity) (due bool) {
	if r.acked < r.version && r.resync == noResync && c.now-r.ackWaitSince > c.timeout() {
		// The last message may have been lost. No later message would show the gap to the client.
		r.resync = resyncDelta
		if r.acked == 0 {
			r.resync = resyncSnapshot
		}
	}
	due = r.resync != noResync || r.dirty != 0 && c.intervalElapsed(r)
	if due && r.dueSince == 0 {
		r.dueSince = c.now
	}
	return due
}

// intervalElapsed reports whether the entity's UpdateEveryTicks have passed since its last update.
func (c *session) intervalElapsed(r *replicatedEntity) bool {
	return c.draining || c.now-r.sentAt >= int(c.latest[r.slot].updateEvery)
}

// priority grows while an update waits, so that no update starves.
func (c *session) priority(r *replicatedEntity) int {
	return int(max(c.world.Entities[r.slot].Importance, 1)) * (c.now - r.dueSince + 1)
}

// allFit reports whether the updates fit what is left of the budget, with their optional fields.
func (c *session) allFit(due []*replicatedEntity) bool {
	if c.config.BudgetBytes == 0 || c.draining {
		return true
	}
	left := c.credit
	for _, r := range due {
		c.scratch.packet = c.appendUpdate(c.scratch.packet[:0], r, 0)
		if left -= c.size(&c.scratch.packet[0].Message); left < 0 {
			return false
		}
	}
	return true
}

// appendUpdate appends an entity's next snapshot or delta. A snapshot leaves out the fields in omit.
// The message is filled in place, because it is large and this runs for every pair.
func (c *session) appendUpdate(packet []outgoing, r *replicatedEntity, omit world.FieldSet) []outgoing {
	packet = slices.Grow(packet, 1)[:len(packet)+1]
	e, m := &c.world.Entities[r.slot], &packet[len(packet)-1]
	values := m.Values[:0]
	*m = outgoing{}
	m.id, m.Kind, m.Visit = &e.ID, r.kind(), r.Visit
	m.Version, m.Base, m.Granted, m.Set = r.version+1, r.version, r.granted, r.dirty
	switch r.resync {
	case resyncSnapshot:
		m.ID, m.Set = e.ID, r.granted&^omit
	case resyncDelta:
		m.Base, m.Set = r.acked, (r.dirty|r.unacked)&r.granted
	case noResync:
	}
	m.Pos = c.latest[r.slot].pos
	for field := range (m.Set &^ c.codec.Position()).Each {
		values = append(values, e.Value(field))
	}
	m.Values = values
	return packet
}

// sendUpdate sends an entity's snapshot or delta, and reports false if it does not fit the budget.
// A snapshot that may start a visit on the client goes with the snapshots of the entity's family.
func (c *session) sendUpdate(r *replicatedEntity, omit world.FieldSet) bool {
	members := []*replicatedEntity{r}
	if c.hasChildren && !c.config.ChildFirst && r.acked == 0 && r.resync == resyncSnapshot {
		members = c.enteringFamily(r)
		for _, member := range members {
			member.resync = resyncSnapshot
		}
	}
	packet := c.scratch.packet[:0]
	for _, member := range members {
		packet = c.appendUpdate(packet, member, omit)
	}
	if !c.spendBudget(packet) {
		return false
	}
	for i, member := range members {
		member.recordUpdate(&packet[i].Message, c.now)
	}
	c.transmit(packet)
	return true
}

// sendRevocation revokes the fields that no update has revoked yet. It ignores the budget.
func (c *session) sendRevocation(r *replicatedEntity) {
	m := wire.Message{Kind: wire.Delta, Visit: r.Visit, Version: r.version + 1, Base: r.version, Granted: r.sentGrant & r.granted}
	r.recordVersion(&m, c.now)
	c.transmit(append(c.scratch.packet[:0], outgoing{m, &c.world.Entities[r.slot].ID}))
}

// spendBudget subtracts the size of a packet from the budget, and reports false if the packet
// does not fit. A packet that is larger than a whole tick's budget borrows from later ticks.
func (c *session) spendBudget(packet []outgoing) bool {
	if c.config.BudgetBytes == 0 || c.draining {
		return true
	}
	size := 0
	for i := range packet {
		size += c.size(&packet[i].Message)
	}
	if size <= c.credit || c.credit == c.config.BudgetBytes {
		c.credit -= size
		return true
	}
	return false
}

func (c *session) size(m *wire.Message) int {
	c.scratch.bytes = c.codec.Append(c.scratch.bytes[:0], m)
	return len(c.scratch.bytes)
}

// outgoing is a message, and the id that it is about. Only injected faults need the id. It is a
// pointer because there is usually no fault, and not reading the id saves a cache miss.
type outgoing struct {
	wire.Message
	id *string
}

// transmit puts a packet on the link, and applies the first injected fault for any of its ids. It
// keeps the packet's memory as scratch.packet.
func (c *session) transmit(packet []outgoing) {
	out, start := &c.outcome, len(c.outcome.bytes)
	c.scratch.packet = packet
	for i := range packet {
		out.bytes = c.codec.Append(out.bytes, &packet[i].Message)
		c.addReceipt(&packet[i].Message, Sent)
	}
	bytes, fault := out.bytes[start:], Order{Entity: world.Nobody}
	applies := func(o Order) bool {
		return slices.ContainsFunc(packet, func(m outgoing) bool { return *m.id == o.Text })
	}
	if i := slices.IndexFunc(c.faults, applies); i >= 0 && !c.draining {
		fault = c.faults[i]
		c.faults = slices.Delete(c.faults, i, i+1)
	}
	if fault.Verb == Repeat {
		c.down.send(c.System, bytes, 0, c.receiveAtClient)
	}
	if fault.Verb == Drop || !c.down.send(c.System, bytes, fault.Ticks, c.receiveAtClient) {
		for i := range packet {
			c.addReceipt(&packet[i].Message, Lost)
		}
	}
}

func (c *session) addReceipt(m *wire.Message, fate Fate) { c.outcome.addReceipt(c.serial, m, fate) }
