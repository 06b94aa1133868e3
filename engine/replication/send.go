package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/simd"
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

	due, revoking := c.findDue()
	queued = c.sendUpdates(due, budgetLeft)
	for i := 0; revoking && i < len(c.entities); i++ {
		if r := &c.entities[i]; r.sentGrant&^r.granted != 0 {
			c.sendRevocation(r)
		}
	}
	return queued + len(c.events) - c.eventsSent
}

// sendUpdates sends the updates of the entities at some indexes, and returns how many it held back.
func (c *session) sendUpdates(due []int32, budgetLeft bool) (held int) {
	sortBy := func(key func(*replicatedEntity) int) {
		slices.SortStableFunc(due, func(a, b int32) int { return cmp.Compare(key(&c.entities[b]), key(&c.entities[a])) })
	}
	if c.config.BudgetBytes > 0 {
		sortBy(c.priority)
	}
	if c.config.ChildFirst {
		sortBy(c.depth)
	}
	if c.instant && len(c.faults) == 0 && c.linkConfig.BudgetBytes == 0 && !c.hasChildren {
		c.sendAllAtOnce(due)
		return 0
	}
	var omit world.FieldSet
	if c.codec.Optional() != 0 && !c.allFit(due) {
		omit = c.codec.Optional()
	}
	for _, i := range due {
		r := &c.entities[i]
		if r.dueSince == 0 {
			continue // it was in the packet of another member of its family
		}
		// After one update does not fit, send no more. Otherwise small updates would starve a
		// large update.
		if budgetLeft = budgetLeft && c.sendUpdate(r, omit); !budgetLeft {
			c.out.addReceipt(c.serial, &wire.Header{Kind: r.kind(), Visit: c.visit(r), Version: r.version + 1}, Held)
			held++
		}
	}
	return held
}

// sendAllAtOnce is sendUpdates for the default link, where each update is a packet that fits, and that arrives at once.
func (c *session) sendAllAtOnce(due []int32) {
	var h wire.Header
	w, bytes, following := c.worker, c.out.bytes, c.following
	for n, i := range due {
		if n&31 == 31 && n < len(following) {
			simd.Prefetch(following[n:]) // the next session's first pass would otherwise only wait for memory
		}
		r, start := &c.entities[i], len(bytes)
		c.nextUpdate(&h, r, 0)
		bytes = w.codec.AppendUpdate(bytes, &h, &w.latest[r.slot].encoded, &w.world.Entities[r.slot])
		w.out.addReceipt(c.serial, &h, Sent)
		r.recordUpdate(&h, c.now)
		if w.codec.Decode(bytes[start:], &w.message) > 0 {
			c.client.receiveMessage(w, &w.message)
		}
	}
	w.out.bytes = bytes
}

func (c *session) overdue(m *reliableMessage) bool {
	return m.sentAt == 0 || int(c.now-m.sentAt) > c.timeout()
}

// sendManifest sends the manifest if it is due. The deletes of children come first in its packet,
// because the manifest may drop their parents.
func (c *session) sendManifest() {
	if c.manifest.Number == 0 || !c.overdue(&c.manifest) {
		return
	}
	c.manifest.sentAt = c.now
	p := c.beginPacket()
	for i := range c.deletes {
		if d := &c.deletes[i]; d.parent != noParent {
			c.appendDeletes(&p, c.topDelete(d))
		}
	}
	c.out.bytes = wire.AppendManifest(c.out.bytes, c.manifest.Number, c.manifestEntries())
	c.out.addSequenceReceipt(c.serial, Manifest, c.manifest.Number, Sent)
	c.matchFault(&p, &c.manifest.id)
	c.transmit(&p)
}

func (c *session) sendDeletes() {
	for i := range c.deletes {
		if d := &c.deletes[i]; c.overdue(d) {
			p := c.beginPacket()
			c.appendDeletes(&p, c.topDelete(d))
			c.transmit(&p)
		}
	}
}

func (c *session) manifestEntries() (entries []wire.ManifestEntry) {
	for i := range c.entities {
		if r := &c.entities[i]; r.announced {
			if r.version == 0 {
				r.sentGrant &= r.granted
			}
			e := &c.latest[r.slot]
			entries = append(entries, wire.ManifestEntry{Serial: e.serial, Generation: e.generation, Granted: r.sentGrant & r.granted})
		}
	}
	return entries
}

// sendEvents sends the durable events in the window, and reports whether they all fit the budget.
// After a timeout it starts again from the oldest unacknowledged event (Go-Back-N).
func (c *session) sendEvents() bool {
	if c.eventsSent == 0 || int(c.now-c.eventsSentAt) > c.timeout() {
		c.eventsSent, c.eventsSentAt = 0, c.now
	}
	for ; c.eventsSent < min(len(c.events), eventWindow); c.eventsSent++ {
		e, p := &c.events[c.eventsSent].message, c.beginPacket()
		c.out.bytes = wire.AppendEvent(c.out.bytes, e)
		if !c.spendBudget(&p) {
			c.out.addSequenceReceipt(c.serial, Event, e.Sequence, Held)
			return false
		}
		c.out.addSequenceReceipt(c.serial, Event, e.Sequence, Sent)
		c.matchFault(&p, &e.ID)
		c.transmit(&p)
	}
	return true
}

// findDue updates the entities' timers, and returns the indexes of the entities that have an update to send. It
// also reports whether the client has been sent a field that it may no longer know.
func (c *session) findDue() (due []int32, revoking bool) {
	entities, latest, now, timeout := c.entities, c.latest, c.now, c.timeout()
	due = slices.Grow(c.scratch.due[:0], len(entities))[:len(entities)]
	var (
		count   int
		revoked world.FieldSet
	)
	for i := range entities {
		r := &entities[i]
		revoked |= r.sentGrant &^ r.granted
		if int(now-r.ackWaitSince) > timeout && r.acked < r.version && r.resync == noResync {
			// The last message may have been lost. No later message would show the gap to the client.
			if r.resync = resyncDelta; r.acked == 0 {
				r.resync = resyncSnapshot
			}
		}
		if r.resync == noResync && (r.dirty == 0 || now-r.sentAt < latest[r.slot].updateEvery && !c.draining) {
			continue
		}
		if r.dueSince == 0 {
			r.dueSince = now
		}
		due[count] = int32(i)
		count++
	}
	c.scratch.due = due
	return due[:count], revoked != 0
}

// priority grows while an update waits, so that no update starves.
func (c *session) priority(r *replicatedEntity) int {
	return int(max(c.world.Entities[r.slot].Importance, 1)) * int(c.now-r.dueSince+1)
}

// allFit reports whether the updates fit what is left of the budget, with their optional fields.
func (c *session) allFit(due []int32) bool {
	if c.linkConfig.BudgetBytes == 0 {
		return true
	}
	var h wire.Header
	left := c.credit
	for _, i := range due {
		r := &c.entities[i]
		c.nextUpdate(&h, r, 0)
		c.scratch.bytes = c.codec.AppendUpdate(c.scratch.bytes[:0], &h, &c.latest[r.slot].encoded, &c.world.Entities[r.slot])
		if left -= len(c.scratch.bytes); left < 0 {
			return false
		}
	}
	return true
}

// nextUpdate sets h to the header of an entity's next snapshot or delta. A snapshot leaves out the fields
// in omit. The header is filled in place, because this runs for every pair.
func (c *session) nextUpdate(h *wire.Header, r *replicatedEntity, omit world.FieldSet) {
	e := &c.latest[r.slot]
	h.Kind, h.Serial, h.Generation, h.Number = wire.Delta, e.serial, e.generation, r.number
	h.Version, h.Base, h.Granted, h.Set = r.version+1, r.version, r.granted, r.dirty
	switch r.resync {
	case noResync:
	case resyncDelta:
		h.Base, h.Set = r.acked, (r.dirty|r.unacked)&r.granted
	case resyncSnapshot:
		h.Kind, h.Set = wire.Snapshot, r.granted&^omit
	}
}

func (c *session) appendUpdate(p *packet, h *wire.Header, slot world.Slot) {
	e := &c.world.Entities[slot]
	c.out.bytes = c.codec.AppendUpdate(c.out.bytes, h, &c.latest[slot].encoded, e)
	c.out.addReceipt(c.serial, h, Sent)
	c.matchFault(p, &e.ID)
}

// sendUpdate sends an entity's snapshot or delta, and reports false if it does not fit the budget.
// A snapshot that may start a visit on the client goes with the snapshots of the entity's family.
func (c *session) sendUpdate(r *replicatedEntity, omit world.FieldSet) bool {
	if c.hasChildren && !c.config.ChildFirst && r.acked == 0 && r.resync == resyncSnapshot {
		return c.sendFamily(r, omit)
	}
	var h wire.Header
	p := c.beginPacket()
	c.nextUpdate(&h, r, omit)
	c.appendUpdate(&p, &h, r.slot)
	if !c.spendBudget(&p) {
		return false
	}
	r.recordUpdate(&h, c.now)
	c.transmit(&p)
	return true
}

// sendRevocation revokes the fields that no update has revoked yet. It ignores the budget.
func (c *session) sendRevocation(r *replicatedEntity) {
	h := wire.Header{Kind: wire.Delta, Visit: c.visit(r), Version: r.version + 1, Base: r.version, Granted: r.sentGrant & r.granted}
	p := c.beginPacket()
	c.appendUpdate(&p, &h, r.slot)
	r.recordVersion(&h, c.now)
	c.transmit(&p)
}
