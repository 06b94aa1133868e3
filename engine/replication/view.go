package replication

import (
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// view is what the client has been told of one entity that it may see.
type view struct {
	slot world.Slot
	wire.Visit
	version, acked int32

	granted world.FieldSet
	told    world.FieldSet // the grant that was last sent
	dirty   world.FieldSet // changed since then
	unacked world.FieldSet // sent since the version that was acked
	known   bool           // the client may have heard of the entity
	remedy  remedy

	sentAt, dueSince, awaitedSince int
}

// remedy is what a view must send to put its client right.
type remedy uint8

const (
	none     remedy = iota
	repair          // a delta from the acked version
	snapshot        // everything
)

func (v *view) answered(m *wire.Message, now int) {
	if m.Version > v.acked {
		v.acked, v.awaitedSince = m.Version, now
		if v.acked == v.version {
			v.unacked = 0
		}
	}
	switch {
	case m.Kind == wire.Ack || m.Version < v.acked || v.acked == v.version: // or overtaken by a later ack
	case m.Kind == wire.Resync || v.acked == 0:
		v.remedy = snapshot
	default:
		v.remedy = max(v.remedy, repair)
	}
}

func (v *view) kind() wire.Kind {
	if v.remedy == snapshot {
		return wire.Snapshot
	}
	return wire.Delta
}
