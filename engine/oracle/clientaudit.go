package oracle

import (
	"slices"

	"aoiviz/engine/internal/intmap"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// clientAudit is the oracle's record of the messages of one client.
type clientAudit struct {
	subjects    []sentState
	index       intmap.Map // by Serial
	complete    bool       // the record began with the client's first message
	player      world.Slot // on the previous tick
	manifested  bool       // the client has applied a manifest on this tick, so each subject's held is out of date
	hasChildren bool       // some subject has ever had an attachment
	revoking    bool       // the client may still have something that it has lost the permission for

	client *replication.Client // valid only during the current tick; may be nil
}

// sentState is what was sent to a client about one id, and what the client applied. There is a
// sentState for every pair, so its fields are ordered to need no padding.
type sentState struct {
	sent       wire.Visit
	version    int32 // the latest that was sent
	lastNumber int32 // of the latest visit that any message was sent about
	granted    world.FieldSet
	valuesSent world.FieldSet // the fields that any message has given a value

	applied replication.Visit
	held    int32 // the Number of the visit that the client has, or 0

	live               bool // the latest message that was sent was not a delete
	deleted            bool // the latest message that the client applied was a delete
	continuing         bool // the server has had the entity visible ever since the latest snapshot or delta
	leaked, revokeLate bool // already reported, so not reported again while it lasts

	attachment attachment
	permission permission
}

func newClientAudit(sent *replication.Transmission) *clientAudit {
	a := &clientAudit{complete: sent.First, manifested: !sent.First}
	if sent.Receiver != nil {
		a.subjects = make([]sentState, 0, len(sent.Receiver.Beliefs))
	}
	return a
}

func (a *clientAudit) subject(serial int32) *sentState {
	i := a.index.Get(serial)
	if i < 0 {
		i = len(a.subjects)
		a.index.Add(serial, i)
		a.subjects = append(a.subjects, sentState{sent: wire.Visit{Serial: serial}})
	}
	return &a.subjects[i]
}

// find is like subject, but returns the zero sentState in place of adding a subject.
func (a *clientAudit) find(serial int32) sentState {
	if i := a.index.Get(serial); i >= 0 {
		return a.subjects[i]
	}
	return sentState{}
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
	c.subjects, c.index, c.client = slices.Clone(a.subjects), a.index.Clone(), nil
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
