package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// attachment is the state of a live entity whose Standing names a Parent. That parent
// may not have spawned yet.
type attachment struct {
	generation int32    // of the parent; the attachment ends when that generation despawns
	offset     geom.Vec // from the parent to the child, if hasOffset
	hasOffset  bool

	// A child bypasses the solver, so its pawn is kept here until the child is detached.
	pawn    solver.Pawn
	hasPawn bool
}

// setLinks records the Parent and Eyes that an entity is about to be given.
func (es *entityStore) setLinks(s world.Slot, t *Traits) {
	b, e := &es.world.Bodies[s], &es.world.Entities[s]
	es.usesLinks = es.usesLinks || t.Parent != "" || t.Eyes != (world.IDList{})
	es.linksStale = es.linksStale || t.Parent != e.Parent || t.Eyes != e.Eyes || t.Player != b.Player
	if t.Parent == "" {
		delete(es.attachments, s)
		return
	}
	a, attached := es.attachments[s]
	if !attached || t.Parent != e.Parent || es.parentDespawned(s, &a) {
		a = attachment{generation: es.ids[t.Parent].generation + 1}
		if parent, alive := es.lookup(t.Parent); alive {
			a = attachment{generation: es.world.Entities[parent].Generation}
			es.measureOffset(&a, s, parent)
		}
	}
	a.hasPawn = false // the new traits make a new pawn
	es.attachments[s] = a
}

func (es *entityStore) parentDespawned(child world.Slot, a *attachment) bool {
	parent := es.ids[es.world.Entities[child].Parent]
	return parent.generation > a.generation || parent.generation == a.generation && parent.slot == world.Nobody
}

func (es *entityStore) measureOffset(a *attachment, child, parent world.Slot) {
	a.offset, a.hasOffset = es.world.Bodies[child].Pos.Vec().Sub(es.world.Bodies[parent].Pos.Vec()), true
}

// link runs after a tick's commands. It detaches the children of despawned parents, and
// brings the World's parents and eyes up to date.
func (es *entityStore) link() {
	if !es.usesLinks || !es.linksStale {
		return
	}
	w := &es.world
	for s, a := range es.attachments {
		if es.parentDespawned(s, &a) {
			w.Entities[s].Parent, w.Bodies[s].Revised = "", true
		}
	}
	w.Link(es.lookup)
	es.linksStale = false

	for s, a := range es.attachments {
		if w.Parent(s) != world.Nobody {
			continue
		}
		if a.hasPawn {
			pawn := &es.scene.Pawns[s]
			*pawn = solver.NewPawn(w.Entities[s].Shape, w.Bodies[s].Pos)
			pawn.Traits, pawn.Space, es.states[s].isPawn = a.pawn.Traits, a.pawn.Space, true
		}
		es.attachments[s] = attachment{generation: a.generation}
		if w.Entities[s].Parent == "" {
			delete(es.attachments, s)
		}
	}
}

// holdChildren runs before a tick's motion, and keeps every child out of the motion and the solver.
func (es *entityStore) holdChildren() {
	for _, s := range es.world.Children() {
		a, state := es.attachments[s], &es.states[s]
		switch {
		case state.justPlaced:
			a.hasOffset = false // it ends the tick where it was placed, which gives it a new offset
		case !a.hasOffset:
			es.measureOffset(&a, s, es.world.Parent(s))
		}
		if state.isPawn {
			a.pawn, a.hasPawn = es.scene.Pawns[s], true
			es.removePawn(s)
		}
		es.attachments[s], state.justPlaced = a, true
	}
}

// carryChildren runs after the solver, and moves every child with its parent.
func (es *entityStore) carryChildren(config *Config) {
	for _, s := range es.world.Children() {
		parent := es.world.Parent(s)
		b, carrier := &es.world.Bodies[s], &es.world.Bodies[parent]
		b.Teleported = b.Teleported || carrier.Teleported
		switch a := es.attachments[s]; {
		case config.NoCarry:
		case a.hasOffset:
			b.Pos, b.Placed = carrier.Pos.Vec().Add(a.offset).Point(), b.Placed || carrier.Placed
		default:
			es.measureOffset(&a, s, parent)
			es.attachments[s] = a
		}
	}
}
