package replication

import (
	"cmp"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// A family is an entity with no parent, and all its descendants, as far as one client may see them.
// On the client, a parent must enter before its children and leave after them. Sending in that order
// is not enough, because the link loses and reorders packets. So every packet that may make an entity
// enter or leave repeats what the client has not acknowledged of the family, in the right order. The
// client needs no knowledge of parents.

// noParent is the Serial of no entity.
const noParent = -1

// updateParents records the parent of each entity. The player's own entity is in no family, because
// it does not enter or leave.
func (c *session) updateParents() {
	if !c.hasChildren && len(c.world.Children()) == 0 {
		return
	}
	c.hasChildren = false
	for i := range c.entities {
		r := &c.entities[i]
		r.parent = noParent
		if slot := c.world.Parent(r.slot); slot != world.Nobody && slot != c.player && r.slot != c.player {
			if c.entity(slot) != nil {
				r.parent, c.hasChildren = c.latest[slot].serial, true
			}
		}
	}
}

// root returns the top of an entity's family, and how many ancestors the entity has.
func (c *session) root(r *replicatedEntity) (root *replicatedEntity, depth int) {
	for ; r.parent != noParent; depth++ {
		r = c.entity(c.slotOf(r.parent))
	}
	return r, depth
}

func (c *session) depth(r *replicatedEntity) int {
	_, depth := c.root(r)
	return depth
}

// enteringFamily returns the members of an entity's family that the client may not have yet, with
// each parent before its children.
func (c *session) enteringFamily(r *replicatedEntity) (members []*replicatedEntity) {
	family, _ := c.root(r)
	for i := range c.entities {
		if other := &c.entities[i]; other.acked == 0 {
			if root, _ := c.root(other); root == family {
				members = append(members, other)
			}
		}
	}
	slices.SortStableFunc(members, func(a, b *replicatedEntity) int { return cmp.Compare(c.depth(a), c.depth(b)) })
	return members
}

// mustFollow reports whether the client must apply another delete before d. That is so if the other
// entity was a child of d's entity, unless it became one only on a later visit. Without that
// exception, the deletes of entities that swap roles would form a cycle.
func (d *reliableMessage) mustFollow(other *reliableMessage) bool {
	return other.parent == d.Serial && other.endedAt <= d.endedAt
}

// topDelete follows the parents of a delete, for as long as they have unacknowledged deletes too.
func (c *session) topDelete(d *reliableMessage) *reliableMessage {
	for d.parent != noParent && !c.config.ChildFirst {
		i := slices.IndexFunc(c.deletes, func(other reliableMessage) bool { return other.mustFollow(d) })
		if i < 0 {
			break
		}
		d = &c.deletes[i]
	}
	return d
}

// appendDeletes appends the deletes of an entity's descendants and then its own, and marks them as
// sent. It skips the deletes that were already sent on this tick.
func (c *session) appendDeletes(p *packet, d *reliableMessage) {
	if d.sentAt == c.now {
		return
	}
	d.sentAt = c.now
	for i := range c.deletes {
		if child := &c.deletes[i]; d.mustFollow(child) && !c.config.ChildFirst {
			c.appendDeletes(p, child)
		}
	}
	c.out.bytes = wire.AppendVisit(c.out.bytes, wire.Delete, d.Visit, 0)
	c.out.addReceipt(c.serial, &wire.Header{Kind: wire.Delete, Visit: d.Visit}, Sent)
	c.matchFault(p, &d.id)
}

// sendFamily sends the snapshots of an entity's entering family in one packet, and reports false if
// they do not fit the budget.
func (c *session) sendFamily(r *replicatedEntity, omit world.FieldSet) bool {
	var h wire.Header
	members, p := c.enteringFamily(r), c.beginPacket()
	for _, member := range members {
		member.resync = resyncSnapshot
		c.nextUpdate(&h, member, omit)
		c.appendUpdate(&p, &h, member.slot)
	}
	if !c.spendBudget(&p) {
		return false
	}
	for _, member := range members {
		c.nextUpdate(&h, member, omit)
		member.recordUpdate(&h, c.now)
	}
	c.transmit(&p)
	return true
}
