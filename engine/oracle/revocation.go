package oracle

import (
	"slices"

	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// permission is what a client may know about one id. The zero permission allows nothing, not even
// knowing that the entity exists.
type permission struct {
	nextGeneration int32 // the entity's generation plus 1
	fields         world.FieldSet
}

func permit(generation int32, fields world.FieldSet) permission {
	return permission{generation + 1, fields}
}

func (p permission) exists() bool { return p.nextGeneration != 0 }

func (p permission) generation() int32 { return p.nextGeneration - 1 }

// allows reports whether the client may know of the entity and some of its fields.
func (p permission) allows(fields world.FieldSet) bool { return p.exists() && fields&^p.fields == 0 }

// knowledge is a world.FieldSet with one more bit, for knowing that the entity exists.
type knowledge uint64

func knowledgeOf(exists bool, fields world.FieldSet) knowledge {
	if !exists {
		return 0
	}
	return 1<<world.MaxFields | knowledge(fields)
}

// loss is knowledge that a client was allowed until a tick, and has not been allowed since.
type loss struct {
	generation int32
	lost       knowledge
	at         int // the value of Oracle.now on the first tick without the permission
}

// revoking reports whether the client may still have something that it has lost.
func (s *sentState) revoking() bool { return s.mayBeHeld && s.hasLosses }

// setPermission records a change in what the client may know. The losses stay in order, oldest first.
func (a *clientAudit) setPermission(state *sentState, p permission, now int) {
	old := state.permitted
	state.permitted, state.mayBeHeld = p, true
	if !old.exists() && !state.hasLosses {
		return
	}
	var losses []loss
	for _, l := range append(slices.Clip(a.losses[state.sent.Serial]), loss{old.generation(), knowledgeOf(old.exists(), old.fields), now}) {
		if l.generation == p.generation() {
			l.lost &^= knowledgeOf(p.exists(), p.fields)
		}
		if l.lost != 0 {
			losses = append(losses, l)
		}
	}
	a.setLosses(state, losses)
}

func (a *clientAudit) setLosses(state *sentState, losses []loss) {
	if state.hasLosses = len(losses) > 0; state.hasLosses {
		a.losses[state.sent.Serial] = losses
	} else {
		delete(a.losses, state.sent.Serial)
	}
}

// lossAge returns for how many ticks a belief has included something that was lost, or 0.
func (a *clientAudit) lossAge(state *sentState, b *replication.Belief, now int) int {
	losses := a.losses[state.sent.Serial]
	if replaced := func(l loss) bool { return l.generation < b.Generation }; slices.ContainsFunc(losses, replaced) {
		losses = slices.DeleteFunc(slices.Clone(losses), replaced)
		a.setLosses(state, losses)
	}
	for _, l := range losses {
		if l.generation == b.Generation && l.lost&knowledgeOf(b.Alive, b.Known) != 0 {
			return now - l.at + 1
		}
	}
	state.mayBeHeld = false // until the client applies another message
	return 0
}

// checkRevocations updates one client's permissions, and reports each lost permission that the
// server has not revoked.
func (o *Oracle) checkRevocations(audit *clientAudit, connected bool) {
	revoking := false
	for i, p := range o.permissions { // the list lacks only new subjects that were sent nothing but a delete
		state := &audit.subjects[i]
		unchanged := p == state.permitted && p.allows(state.granted) && !state.hasLosses
		if unchanged || !state.live && !state.permitted.exists() && !state.mayBeHeld {
			state.revokeLate = false
			continue
		}
		if p != state.permitted {
			audit.setPermission(state, p, o.now)
		}
		revoking = revoking || state.revoking()

		late := !p.allows(state.granted) && state.live && connected
		if late && !state.revokeLate && !state.leaked {
			excess := o.excess(&audit.clientView, &state.sent, state.granted)
			o.reportClientPair(LateRevoke, audit.serial, state.sent.Serial, "nothing was sent to take back "+excess)
		}
		state.revokeLate = late
	}
	audit.revoking = revoking
}

// oldestRevocation returns the value of Report.RevocationTicks.
func (o *Oracle) oldestRevocation() (ticks int) {
	for _, audit := range o.audited {
		if !audit.revoking {
			continue
		}
		for i := range audit.subjects {
			if state := &audit.subjects[i]; state.revoking() {
				ticks = max(ticks, audit.lossAge(state, o.beliefs.find(audit.client, state.sent.Serial), o.now))
			}
		}
	}
	return ticks
}
