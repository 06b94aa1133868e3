package oracle

import (
	"maps"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// clientAudit is the oracle's record of the messages of one client.
type clientAudit struct {
	subjects []sentState
	index    map[int32]int // by Serial
	complete bool          // the record began with the client's first message

	client *replication.Client // valid only during the current tick; may be nil
}

// sentState is what was sent to a client about one id, and what the client applied.
type sentState struct {
	sent               wire.Visit
	live               bool
	granted            world.FieldSet
	leaked, revokeLate bool // already reported, so not reported again while it lasts

	applied replication.Visit
	deleted bool

	valuesSent world.FieldSet // the fields that any message has given a value
	permission permission
}

func (a *clientAudit) subject(serial int32) *sentState {
	i, ok := a.index[serial]
	if !ok {
		i = len(a.subjects)
		a.index[serial] = i
		a.subjects = append(a.subjects, sentState{sent: wire.Visit{Serial: serial}})
	}
	return &a.subjects[i]
}

// belief returns what the client knows about an id at the end of the tick, which may be nothing.
func (a *clientAudit) belief(serial int32) replication.Belief {
	if a.client != nil {
		if b := a.client.Belief(serial); b != nil {
			return *b
		}
	}
	return replication.Belief{}
}

func (a *clientAudit) clone() *clientAudit {
	c := *a
	c.subjects, c.index, c.client = slices.Clone(a.subjects), maps.Clone(a.index), nil
	return &c
}

// prune applies a manifest: it drops the entities and fields that the manifest does not list.
func (a *clientAudit) prune(entries []wire.ManifestEntry) {
	listed := map[int32]wire.ManifestEntry{}
	for _, l := range entries {
		listed[l.Serial] = l
	}
	for i := range a.subjects {
		state := &a.subjects[i]
		l := listed[state.sent.Serial]
		state.live = state.live && l.Generation == state.sent.Generation
		state.granted &= l.Granted
	}
}
