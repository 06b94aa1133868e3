package replication

import (
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// replicatedEntity is the server's record of what one client was sent about one visible entity.
type replicatedEntity struct {
	slot world.Slot
	wire.Visit
	version, acked int32 // the latest version sent, and the latest version acknowledged

	granted   world.FieldSet // the fields that the client may know now
	sentGrant world.FieldSet // the value of granted that was last sent
	dirty     world.FieldSet // the fields that changed since they were last sent
	unacked   world.FieldSet // the fields sent after the acknowledged version
	announced bool           // the client may have received a message about the entity
	resync    resyncAction

	sentAt, dueSince, ackWaitSince int
}

// resyncAction is what the server must send to bring a client's copy of an entity up to date.
type resyncAction uint8

const (
	noResync       resyncAction = iota
	resyncDelta                 // a delta from the acknowledged version
	resyncSnapshot              // all granted fields
)

// handleReply applies an Ack, a Request or a Resync from the client.
func (r *replicatedEntity) handleReply(m *wire.Message, now int) {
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
