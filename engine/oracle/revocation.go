package oracle

import (
	"slices"

	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// knowledge is a world.FieldSet with one more bit, for knowing that the entity exists.
type knowledge uint64

func knowledgeOf(exists bool, fields world.FieldSet) knowledge {
	if !exists {
		return 0
	}
	return 1<<world.MaxFields | knowledge(fields)
}

// permission is what a client may know about one id, and when it lost the rest.
type permission struct {
	generation int32
	mayBeHeld  bool // the client may still have something that is in losses
	allowed    knowledge
	losses     []loss // oldest first; the slice is replaced and never changed, because clones share it
}

// loss is knowledge that a client was allowed until a tick, and has not been allowed since.
type loss struct {
	generation int32
	lost       knowledge
	at         int // the value of Oracle.now on the first tick without the permission
}

// revoking reports whether the client may still have something that it has lost.
func (p *permission) revoking() bool { return p.mayBeHeld && len(p.losses) > 0 }

// update records a change in what the client may know.
func (p *permission) update(generation int32, allowed knowledge, now int) {
	lost := p.allowed
	if generation == p.generation {
		lost &^= allowed
	}
	var losses []loss
	for _, l := range p.losses {
		if l.generation == generation {
			l.lost &^= allowed
		}
		if l.lost != 0 {
			losses = append(losses, l)
		}
	}
	if lost != 0 {
		losses = append(losses, loss{p.generation, lost, now})
	}
	*p = permission{generation: generation, allowed: allowed, losses: losses, mayBeHeld: true}
}

// age returns for how many ticks a belief has included something that was lost, or 0.
func (p *permission) age(b replication.Belief, now int) int {
	if replaced := func(l loss) bool { return l.generation < b.Generation }; slices.ContainsFunc(p.losses, replaced) {
		p.losses = slices.DeleteFunc(slices.Clone(p.losses), replaced)
	}
	for _, l := range p.losses {
		if l.generation == b.Generation && l.lost&knowledgeOf(b.Alive, b.Known) != 0 {
			return now - l.at + 1
		}
	}
	p.mayBeHeld = false // until the client applies another message
	return 0
}

// checkRevocations updates one client's permissions, and reports each lost permission that the
// server has not revoked.
func (o *Oracle) checkRevocations(audit *clientAudit, sent *replication.Transmission) {
	audit.revoking = false
	for i := range audit.subjects {
		state := &audit.subjects[i]
		if p := &state.permission; !state.live && p.allowed == 0 && !p.mayBeHeld {
			state.revokeLate = false
			continue
		}
		allowed := knowledgeOf(o.access(sent.Client, state.sent))
		if p := &state.permission; p.generation != state.sent.Generation || p.allowed != allowed {
			p.update(state.sent.Generation, allowed, o.now)
		}
		audit.revoking = audit.revoking || state.permission.revoking()

		late := state.live && sent.Connected && knowledgeOf(true, state.granted)&^allowed != 0
		if late && !state.revokeLate && !state.leaked {
			excess := o.forbidden(sent.Client, state.sent, state.granted)
			o.reportClientPair(LateRevoke, sent.Client, state.sent.Serial, "nothing was sent to take back "+excess)
		}
		state.revokeLate = late
	}
}

// oldestRevocation returns the value of Report.RevocationTicks.
func (o *Oracle) oldestRevocation() (ticks int) {
	for _, sent := range o.evidence.Net.Sent {
		audit := o.audits[sent.Client]
		if audit == nil || !audit.revoking {
			continue
		}
		for i := range audit.subjects {
			if state := &audit.subjects[i]; state.permission.revoking() {
				ticks = max(ticks, state.permission.age(audit.belief(state.sent.Serial), o.now))
			}
		}
	}
	return ticks
}
