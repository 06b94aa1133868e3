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
	checkedAt  int  // the value of Oracle.now when it was last sent anything

	client *replication.Client // valid only during the current tick; may be nil
	index  *sparse.Map         // of subjects by Serial; valid only until another audit is indexed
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

// indexSubjects must be called before subject or find.
func (a *clientAudit) indexSubjects(index *sparse.Map) {
	a.index = index
	index.Clear()
	for i := range a.subjects {
		index.Set(a.subjects[i].sent.Serial, i)
	}
}

// subject returns the state of an id, and adds the id if it is new.
func (a *clientAudit) subject(serial int32) *sentState {
	if i := a.index.Get(serial); i >= 0 {
		return &a.subjects[i]
	}
	return a.addSubject(serial)
}

func (a *clientAudit) addSubject(serial int32) *sentState {
	a.index.Set(serial, len(a.subjects))
	a.subjects = append(a.subjects, sentState{sent: wire.Visit{Serial: serial}})
	return &a.subjects[len(a.subjects)-1]
}

// find is like subject, but returns the zero sentState in place of adding a subject.
func (a *clientAudit) find(serial int32) sentState {
	if i := a.index.Get(serial); i >= 0 {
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
	index  sparse.Map
	none   replication.Belief
}

// find returns what a client knows about an id at the end of the tick, which may be nothing.
func (x *beliefIndex) find(client *replication.Client, serial int32) *replication.Belief {
	if client == nil {
		return &x.none
	}
	if client != x.client {
		x.client = client
		x.index.Clear()
		for i := range client.Beliefs {
			x.index.Set(client.Beliefs[i].Serial, i)
		}
	}
	if i := x.index.Get(serial); i >= 0 {
		return &client.Beliefs[i]
	}
	return &x.none
}
