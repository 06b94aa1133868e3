package solver

import (
	"slices"

	"aoiviz/engine/geom"
)

// tracer records what happens to one pawn, for Explain. Only the thread that moves that pawn
// writes to it. A nil tracer records nothing.
type tracer struct {
	pawn     int32
	origin   geom.Vec
	trace    *Trace
	contacts []Contact // of the job that is running
}

// forBody returns the tracer if it traces this pawn, and nil otherwise.
func (t *tracer) forBody(b *body) *tracer {
	if t == nil || t.pawn != b.pawn {
		return nil
	}
	return t
}

func (t *tracer) addContact(party Party, at, normal geom.Vec, pushCm float64) {
	if t == nil || party.Kind == virtualFloor || pushCm < 100*minMoveCm {
		return
	}
	if i := slices.IndexFunc(t.contacts, func(c Contact) bool { return c.Party == party }); i >= 0 {
		t.contacts[i].PushCm += pushCm
	} else {
		t.contacts = append(t.contacts, Contact{party, t.origin.Add(at), normal, pushCm})
	}
}

func (t *tracer) scalePushes(factor float64) {
	for i := range t.mark() {
		t.contacts[i].PushCm *= factor
	}
}

// mark returns a position in the contacts that rollBack can return to.
func (t *tracer) mark() int {
	if t == nil {
		return 0
	}
	return len(t.contacts)
}

func (t *tracer) rollBack(mark int) {
	if t != nil {
		t.contacts = t.contacts[:mark]
	}
}

// replaceWithStep replaces the contacts of a blocked substep with the step up that got past them.
func (t *tracer) replaceWithStep(mark int, on Party, at geom.Vec, riseCm float64) {
	t.rollBack(mark)
	t.addContact(on, at, geom.Vec{Z: 1}, riseCm)
}

func (t *tracer) addFace(face Party) {
	const limit = 2000
	if t != nil && len(t.trace.Faces) < limit && !slices.Contains(t.trace.Faces, face) {
		t.trace.Faces = append(t.trace.Faces, face)
	}
}

func (t *tracer) addLeaf(leaf *geom.Box) {
	const limit = 500
	if t != nil && len(t.trace.Leaves) < limit && !slices.Contains(t.trace.Leaves, *leaf) {
		t.trace.Leaves = append(t.trace.Leaves, *leaf)
	}
}
