package replication

import (
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// replicatedEntity is the server's record of what one client was sent about one visible entity.
type replicatedEntity struct {
	slot   world.Slot
	parent int32 // the Serial of its parent, if the client may see that parent; or else noParent
	number int32 // of the visit; its Serial and Generation are in the slot's entityState

	version, acked int32 // the latest version sent, and the latest version acknowledged

	granted   world.FieldSet // the fields that the client may know now
	sentGrant world.FieldSet // the value of granted that was last sent
	dirty     world.FieldSet // the fields that changed since they were last sent
	unacked   world.FieldSet // the fields sent after the acknowledged version
	announced bool           // the client may have received a message about the entity
	resync    resyncAction

	sentAt, dueSince, ackWaitSince int32
}

// resyncAction is what the server must send to bring a client's copy of an entity up to date.
type resyncAction uint8

const (
	noResync       resyncAction = iota
	resyncDelta                 // a delta from the acknowledged version
	resyncSnapshot              // all granted fields
)

// handleReply applies an Ack, a Request or a Resync from the client.
func (r *replicatedEntity) handleReply(m *wire.Header, now int32) {
	if m.Version > r.acked {
		r.acked, r.ackWaitSince = m.Version, now
		if r.acked == r.version {
			r.unacked = 0
		}
	}
	switch {
	case m.Kind == wire.Ack || m.Version < r.acked || r.acked == r.version: // nothing to resend
	case m.Kind == wire.Resync || r.acked == 0:
		r.resync = resyncSnapshot
	default:
		r.resync = max(r.resync, resyncDelta)
	}
}

func (r *replicatedEntity) kind() wire.Kind {
	if r.resync == resyncSnapshot {
		return wire.Snapshot
	}
	return wire.Delta
}

// recordUpdate records that the entity's snapshot or delta is sent.
func (r *replicatedEntity) recordUpdate(m *wire.Header, now int32) {
	if r.resync != noResync {
		r.ackWaitSince = now
	}
	r.dirty, r.resync, r.sentAt, r.dueSince = 0, noResync, now, 0
	if m.Kind == wire.Snapshot {
		r.dirty = r.granted &^ m.Set // the optional fields follow in a delta
	}
	r.recordVersion(m, now)
}

// recordVersion records that the entity's next version is sent. Versions are assigned at send
// time, so that coalesced updates and secret fields leave no gaps in the numbers.
func (r *replicatedEntity) recordVersion(m *wire.Header, now int32) {
	if r.acked == r.version {
		r.ackWaitSince = now
	}
	r.version = m.Version
	r.sentGrant = m.Granted
	r.unacked |= m.Set
	r.announced = true
}
