package oracle

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/sparse"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// clientAudit is the oracle's record of the messages of one client.
type clientAudit struct {
	clientView // of the latest tick

	subjects    []sentState
	losses      map[int32][]loss     // by Serial; a slice is replaced and never changed, because clones share it
	attachments map[int32]attachment // by the Serial of the child

	complete   bool // the record began with the client's first message
	manifested bool // the client has applied a manifest on this tick, so each subject's held is out of date
	revoking   bool // the client may still have something that it has lost the permission for
	checkedAt  int  // the value of Oracle.now on the latest tick that had a Transmission for the client

	client  *replication.Client // valid only during the current tick; may be nil
	index   *sparse.Index       // of subjects by Serial; the audits take turns to use it
	indexed int                 // how many subjects have been set in index on this turn
}

// sentState is what was sent to a client about one id, and what the client applied. There is a
// sentState for every pair, so it has no pointers and no padding, and what is rare is in the clientAudit.
type sentState struct {
	sent       wire.Visit
	version    int32 // the latest that was sent
	lastNumber int32 // of the latest visit that any message was sent about
	granted    world.FieldSet
	valuesSent world.FieldSet // the fields that any message has given a value

	appliedGeneration, appliedNumber int32 // of the latest visit that the client applied a message about
	held                             int32 // the Number of the visit that the client has, or 0

	permitted permission

	live               bool // the latest message that was sent was not a delete
	deleted            bool // the latest message that the client applied was a delete
	continuing         bool // the server has had the entity visible ever since the latest snapshot or delta
	leaked, revokeLate bool // already reported, so not reported again while it lasts
	attached           bool // it is in attachments
	hasLosses          bool // it is in losses
	mayBeHeld          bool // the client may still have something that is in losses
}

func newClientAudit(sent *replication.Transmission) *clientAudit {
	a := &clientAudit{complete: sent.First, manifested: !sent.First, losses: map[int32][]loss{}, attachments: map[int32]attachment{}}
	if sent.Receiver != nil {
		a.subjects = make([]sentState, 0, len(sent.Receiver.Beliefs))
	}
	return a
}

// useIndex must be called before any search of subjects, if another audit has used the index.
func (a *clientAudit) useIndex(index *sparse.Index) { a.index, a.indexed = index, 0 }

// guess returns the place of an id in subjects, if the index happens to have it.
func (a *clientAudit) guess(serial int32) (i uint, right bool) {
	i = a.index.Guess(serial)
	return i, i < uint(len(a.subjects)) && a.subjects[i].sent.Serial == serial
}

func (a *clientAudit) search(serial int32) (i uint, found bool) {
	for ; a.indexed < len(a.subjects); a.indexed++ {
		a.index.Set(a.subjects[a.indexed].sent.Serial, a.indexed)
	}
	return a.guess(serial)
}

// place returns the place of an id in subjects, and adds the id if it is new.
func (a *clientAudit) place(serial int32) uint {
	if i, found := a.search(serial); found {
		return i
	}
	a.subjects = append(a.subjects, sentState{sent: wire.Visit{Serial: serial}})
	return uint(len(a.subjects) - 1)
}

// find returns the state of an id, or the zero sentState.
func (a *clientAudit) find(serial int32) sentState {
	if i, found := a.search(serial); found {
		return a.subjects[i]
	}
	return sentState{}
}

// prune applies a manifest: it drops the entities and fields that the manifest does not list.
func (a *clientAudit) prune(listed map[int32]wire.ManifestEntry) {
	for i := range a.subjects {
		state := &a.subjects[i]
		l := listed[state.sent.Serial]
		state.live = state.live && l.Generation == state.sent.Generation
		state.granted &= l.Granted
	}
}

func (a *clientAudit) clone() *clientAudit {
	c := *a
	c.subjects, c.losses, c.attachments = slices.Clone(a.subjects), maps.Clone(a.losses), maps.Clone(a.attachments)
	c.row, c.client, c.index = nil, nil, nil
	return &c
}

func (a *clientAudit) bytes() int {
	const mapEntryBytes = 64
	return len(a.subjects)*int(unsafe.Sizeof(sentState{})) + (len(a.losses)+len(a.attachments))*mapEntryBytes
}

// beliefIndex finds the beliefs of one client at a time by Serial.
type beliefIndex struct {
	client *replication.Client
	index  sparse.Index
	none   replication.Belief
}

// find returns what a client knows about an id at the end of the tick, which may be nothing.
func (x *beliefIndex) find(client *replication.Client, serial int32) *replication.Belief {
	if client == nil {
		return &x.none
	}
	if client != x.client {
		x.client = client
		for i := range client.Beliefs {
			x.index.Set(client.Beliefs[i].Serial, i)
		}
	}
	if i := x.index.Guess(serial); i < uint(len(client.Beliefs)) && client.Beliefs[i].Serial == serial {
		return &client.Beliefs[i]
	}
	return &x.none
}
