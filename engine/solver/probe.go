package solver

import (
	"slices"

	"aoiviz/engine/geom"
)

// probe notes what happens to one pawn. Only the thread that has that pawn writes
// to it, and a nil probe notes nothing.
type probe struct {
	pawn     int32
	origin   geom.Vec
	trace    *Trace
	contacts []Contact // of the job that is running
}

// of returns the probe, if it is for this pawn.
func (p *probe) of(b *body) *probe {
	if p == nil || p.pawn != b.pawn {
		return nil
	}
	return p
}

func (p *probe) touch(party Party, at, normal geom.Vec, pushCm float64) {
	if p == nil || party.Kind == elsewhere || pushCm < 100*restCm {
		return
	}
	if i := slices.IndexFunc(p.contacts, func(c Contact) bool { return c.Party == party }); i >= 0 {
		p.contacts[i].PushCm += pushCm
	} else {
		p.contacts = append(p.contacts, Contact{party, p.origin.Add(at), normal, pushCm})
	}
}

func (p *probe) damp(by float64) {
	for i := range p.mark() {
		p.contacts[i].PushCm *= by
	}
}

// mark returns a point to forget back to.
func (p *probe) mark() int {
	if p == nil {
		return 0
	}
	return len(p.contacts)
}

func (p *probe) forget(mark int) {
	if p != nil {
		p.contacts = p.contacts[:mark]
	}
}

// stepped replaces the contacts of a stride that was then taken over the top.
func (p *probe) stepped(mark int, on Party, at geom.Vec, riseCm float64) {
	p.forget(mark)
	p.touch(on, at, geom.Vec{Z: 1}, riseCm)
}

func (p *probe) sample(face Party) {
	const most = 2000
	if p != nil && len(p.trace.Faces) < most && !slices.Contains(p.trace.Faces, face) {
		p.trace.Faces = append(p.trace.Faces, face)
	}
}

func (p *probe) visit(leaf *geom.Box) {
	const most = 500
	if p != nil && len(p.trace.Leaves) < most && !slices.Contains(p.trace.Leaves, *leaf) {
		p.trace.Leaves = append(p.trace.Leaves, *leaf)
	}
}
