package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// eventWindow is how many durable events may be sent and not acknowledged.
const eventWindow = 64

// send is one tick's messages, and returns how many things are left waiting.
// What takes knowledge away goes first and is free; the rest is on the budget.
func (c *session) send() (queued int) {
	c.credit = min(c.credit+c.config.BudgetBytes, c.config.BudgetBytes)
	if c.manifest.Number != 0 && c.overdue(&c.manifest) {
		c.manifest.sentAt = c.now
		c.transmit(c.listing(), new(string))
	}
	for i := range c.deletes {
		if f := &c.deletes[i]; c.overdue(f) {
			f.sentAt = c.now
			c.transmit(&wire.Message{Kind: wire.Delete, Visit: f.Visit}, &f.id)
		}
	}
	open := c.sendEvents()

	due := c.scratch.due[:0]
	for i := range c.views {
		if v := &c.views[i]; c.review(v) {
			due = append(due, v)
		}
	}
	c.scratch.due = due
	if c.config.BudgetBytes > 0 {
		slices.SortStableFunc(due, func(a, b *view) int { return cmp.Compare(c.urgency(b), c.urgency(a)) })
	}
	for _, v := range due {
		// Once one does not fit, none goes: small ones would starve it.
		open = open && c.update(v)
		if !open {
			c.note(&wire.Message{Kind: v.kind(), Visit: v.Visit, Version: v.version + 1}, Held)
			queued++
		}
	}
	for i := range c.views {
		c.revoke(&c.views[i])
	}
	return queued + len(c.events) - c.eventsSent
}

func (c *session) overdue(f *farewell) bool {
	return f.sentAt == 0 || c.now-f.sentAt > c.timeout()
}

func (c *session) listing() *wire.Message {
	m := &wire.Message{Kind: wire.Manifest, Sequence: c.manifest.Number}
	for i := range c.views {
		if v := &c.views[i]; v.known {
			if v.version == 0 {
				v.told &= v.granted
			}
			m.Listings = append(m.Listings, wire.Listing{Serial: v.Serial, Generation: v.Generation, Granted: v.told & v.granted})
		}
	}
	return m
}

// sendEvents reports whether there is budget left after them.
func (c *session) sendEvents() bool {
	if c.eventsSent == 0 || c.now-c.eventsSince > c.timeout() {
		c.eventsSent, c.eventsSince = 0, c.now
	}
	for ; c.eventsSent < min(len(c.events), eventWindow); c.eventsSent++ {
		m := &c.events[c.eventsSent].message
		if !c.afford(m) {
			c.note(m, Held)
			return false
		}
		c.transmit(m, &m.ID)
	}
	return true
}

// review brings a view's timers up to date, and reports whether it has something to send.
func (c *session) review(v *view) (due bool) {
	if v.acked < v.version && v.remedy == none && c.now-v.awaitedSince > c.timeout() {
		// The last message may be lost, with none after it to show the gap.
		v.remedy = repair
		if v.acked == 0 {
			v.remedy = snapshot
		}
	}
	due = v.remedy != none || v.dirty != 0 && c.rested(v)
	if due && v.dueSince == 0 {
		v.dueSince = c.now
	}
	return due
}

// rested reports whether an entity's last update was long enough ago for another.
func (c *session) rested(v *view) bool {
	return c.draining || c.now-v.sentAt >= int(c.last[v.slot].updateEvery)
}

// urgency grows for as long as an update waits, so that none starves.
func (c *session) urgency(v *view) int {
	return int(max(c.world.Entities[v.slot].Importance, 1)) * (c.now - v.dueSince + 1)
}

// update sends what is due of a view, if the budget allows.
func (c *session) update(v *view) bool {
	e := &c.world.Entities[v.slot]
	m := wire.Message{Kind: v.kind(), Visit: v.Visit, Version: v.version + 1, Base: v.version, Granted: v.granted, Set: v.dirty}
	switch v.remedy {
	case snapshot:
		m.ID, m.Set = e.ID, v.granted
	case repair:
		m.Base, m.Set = v.acked, (v.dirty|v.unacked)&v.granted
	case none:
	}
	m.Pos = c.last[v.slot].pos
	for field := range (m.Set &^ c.codec.Position()).Each {
		m.Values = append(m.Values, e.Value(field))
	}
	if !c.afford(&m) {
		return false
	}
	if v.remedy != none {
		v.awaitedSince = c.now
	}
	v.dirty, v.remedy, v.sentAt, v.dueSince = 0, none, c.now, 0
	c.advance(v, &m)
	return true
}

// revoke takes away fields that no update has, whatever the budget.
func (c *session) revoke(v *view) {
	if v.told&^v.granted != 0 {
		m := wire.Message{Kind: wire.Delta, Visit: v.Visit, Version: v.version + 1, Base: v.version, Granted: v.told & v.granted}
		c.advance(v, &m)
	}
}

// advance sends a view's next version. Versions are given here, on sending, so
// coalescing and secret fields leave no gaps in them.
func (c *session) advance(v *view, m *wire.Message) {
	if v.acked == v.version {
		v.awaitedSince = c.now
	}
	v.version = m.Version
	v.told = m.Granted
	v.unacked |= m.Set
	v.known = true
	c.transmit(m, &c.world.Entities[v.slot].ID)
}

// afford pays for a message. One that is larger than a whole tick's budget
// borrows from later ticks.
func (c *session) afford(m *wire.Message) bool {
	if c.config.BudgetBytes == 0 || c.draining {
		return true
	}
	c.scratch.bytes = c.codec.Append(c.scratch.bytes[:0], m)
	if size := len(c.scratch.bytes); size <= c.credit || c.credit == c.config.BudgetBytes {
		c.credit -= size
		return true
	}
	return false
}

// transmit puts a message about an id on the link, as any staging for that id says.
// Mostly there is none, and the id is not read, which saves a cache miss.
func (c *session) transmit(m *wire.Message, about *string) {
	out, start := &c.outcome, len(c.outcome.bytes)
	out.bytes = c.codec.Append(out.bytes, m)
	bytes, stage := out.bytes[start:], Order{Entity: world.Nobody}
	c.note(m, Sent)
	if i := slices.IndexFunc(c.staged, func(o Order) bool { return o.Text == *about }); i >= 0 && !c.draining {
		stage = c.staged[i]
		c.staged = slices.Delete(c.staged, i, i+1)
	}
	if stage.Verb == Repeat {
		c.down.carry(c.System, bytes, 0, c.arrive)
	}
	carried := stage.Verb != Drop && c.down.carry(c.System, bytes, stage.Ticks, c.arrive)
	if !carried {
		c.note(m, Lost)
	}
}

func (c *session) note(m *wire.Message, fate Fate) { c.outcome.note(c.serial, m, fate) }
