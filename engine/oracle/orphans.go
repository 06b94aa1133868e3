package oracle

import (
	"cmp"
	"fmt"
	"math"

	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// attachment is a child's parent, as of the latest tick on which the child was visible to a client.
// A message that was sent before the child was attached cannot know of the parent, so an attachment
// also records which messages came after it.
type attachment struct {
	serial, generation int32 // of the parent

	parentNumber int32 // the parent's visits from this one on are covered
	childNumber  int32 // the child's messages from this visit and version on are covered
	childVersion int32
}

// updateAttachments runs before a tick's messages are read. It notes which visits have a new parent.
func (o *Oracle) updateAttachments(audit *clientAudit) {
	if len(audit.attachments) == 0 && !o.census.linked {
		return
	}
	for i := range audit.subjects {
		if state := &audit.subjects[i]; state.continuing {
			o.attach(audit, state, state.version+1)
		}
	}
}

// beginAttachment records the parent of an entity whose first snapshot or delta of a visit was just sent.
func (o *Oracle) beginAttachment(audit *clientAudit, state *sentState) {
	state.continuing = true
	audit.detach(state)
	o.attach(audit, state, state.version)
}

func (a *clientAudit) detach(child *sentState) {
	if child.attached {
		child.attached = false
		delete(a.attachments, child.sent.Serial)
	}
}

// attach records a child's true parent, if that has changed. The player's own entity is neither a
// child nor a parent here, because it does not enter or leave.
func (o *Oracle) attach(audit *clientAudit, child *sentState, fromVersion int32) {
	slot, parent := o.slot(child.sent.Serial), world.Nobody
	if slot != world.Nobody && slot != audit.player {
		parent = o.locations[slot].parent
	}
	if parent == world.Nobody || parent == audit.player {
		audit.detach(child)
		return
	}
	e := &o.evidence.World.Entities[parent]
	if old := audit.attachments[child.sent.Serial]; child.attached && old.serial == e.Serial && old.generation == e.Generation {
		return
	}
	a := attachment{serial: e.Serial, generation: e.Generation, childNumber: child.sent.Number, childVersion: fromVersion}
	switch p := audit.find(e.Serial); {
	case p.continuing:
		a.parentNumber = p.sent.Number
	case p.lastNumber > 0 || audit.complete:
		a.parentNumber = p.lastNumber + 1
	default:
		a.parentNumber = math.MaxInt32 // the parent's visit began before this client was sampled
	}
	audit.attachments[child.sent.Serial], child.attached = a, true
}

// checkOrder checks that an applied message does not add a child before its parent, or drop a
// parent before its children.
func (o *Oracle) checkOrder(audit *clientAudit, r *replication.Receipt, wasHeld bool) {
	if wasHeld && r.Kind == replication.Delete {
		o.checkChildrenLeft(audit, r.Client, r.Serial, r.Number)
	}
	if wasHeld || r.Kind != replication.Snapshot {
		return
	}
	if a, attached := audit.attachments[r.Serial]; attached && audit.find(a.serial).held == 0 {
		if cmp.Or(cmp.Compare(r.Number, a.childNumber), cmp.Compare(r.Version, a.childVersion)) >= 0 {
			o.reportClientPair(Orphan, r.Client, r.Serial, fmt.Sprintf("%s entered without its parent, %s", o.ids[r.Serial], o.ids[a.serial]))
		}
	}
}

// checkChildrenLeft reports the children that a client still has after it dropped a parent's visit.
func (o *Oracle) checkChildrenLeft(audit *clientAudit, client, parent, number int32) {
	for i := range audit.subjects {
		child := &audit.subjects[i]
		if !child.attached {
			continue
		}
		if a := audit.attachments[child.sent.Serial]; a.serial == parent && number >= a.parentNumber && child.held >= a.childNumber {
			serial := child.sent.Serial
			o.reportClientPair(Orphan, client, serial, fmt.Sprintf("%s stayed after its parent, %s, had left", o.ids[serial], o.ids[parent]))
		}
	}
}

// checkOrderOfManifest reads what the client has at the end of a tick on which it applied a
// manifest, which can drop many entities at once. It also starts the record of a newly sampled client.
func (o *Oracle) checkOrderOfManifest(audit *clientAudit) {
	audit.manifested = false
	if audit.client == nil {
		return
	}
	audit.useIndex(&o.subjectIndex)
	before := make([]int32, len(audit.subjects))
	for i := range audit.subjects {
		before[i], audit.subjects[i].held = audit.subjects[i].held, 0
	}
	for i := range audit.client.Beliefs {
		if b := &audit.client.Beliefs[i]; b.Alive {
			place := audit.place(b.Serial)
			audit.subjects[place].held = b.Number
		}
	}
	for i, number := range before {
		if state := &audit.subjects[i]; number != 0 && state.held == 0 && len(audit.attachments) > 0 {
			o.checkChildrenLeft(audit, audit.serial, state.sent.Serial, number)
		}
	}
}
