package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// updatePawn adds or updates the solver's pawn for an entity. An entity with no shape has no pawn.
func (es *entityStore) updatePawn(s world.Slot, t *Traits) {
	if t.Shape.Kind == geom.NoShape {
		es.removePawn(s)
		return
	}
	if es.scene.Pawns == nil {
		es.scene.Pawns = make([]solver.Pawn, 0, cap(es.states)) // see reserve
	}
	es.scene.Pawns = append(es.scene.Pawns, make([]solver.Pawn, max(int(s)+1-len(es.scene.Pawns), 0))...)
	pawn, space := &es.scene.Pawns[s], [2]string{t.Region, t.Instance}
	if _, known := es.spaces[space]; !known {
		es.spaces[space] = uint32(len(es.spaces))
	}
	if es.states[s].isPawn {
		pawn.SetShape(t.Shape)
	} else {
		*pawn = solver.NewPawn(t.Shape, es.world.Bodies[s].Pos)
	}
	pawn.Traits, pawn.Space = t.Pawn, es.spaces[space]
	es.states[s].isPawn = true
}

func (es *entityStore) removePawn(s world.Slot) {
	if es.states[s].isPawn {
		es.scene.Pawns[s], es.states[s].isPawn = solver.Pawn{}, false
	}
}

func (es *entityStore) setCheats(s world.Slot, cheats solver.Cheats) {
	if es.states[s].isPawn {
		es.scene.Pawns[s].Cheats = cheats
	} else if a := es.attachments[s]; a.hasPawn {
		a.pawn.Cheats = cheats
		es.attachments[s] = a
	}
}

// requestMove asks the solver to move a pawn to next. A pawn that was placed on this tick
// stays where it is, unless a Move command came after the placement.
func (es *entityStore) requestMove(s world.Slot, next geom.Point) {
	pawn, b := &es.scene.Pawns[s], &es.world.Bodies[s]
	if b.Placed {
		pawn.Place(b.Pos)
	}
	pawn.Request = next.Vec().Sub(b.Pos.Vec())
	pawn.Held = b.Placed && next == b.Pos
	pawn.Wary = es.states[s].mover.Wanders()
}

// solve runs the solver's chain, and copies the resulting positions to the World.
func (es *entityStore) solve(chain *solver.Solver) {
	// Blocks and Walls are both indexed by obstacle, so each list has unused entries for the other kind.
	scene := &es.scene
	scene.Blocks = append(scene.Blocks, make([]solver.Block, len(es.world.Obstacles)-len(scene.Blocks))...)
	scene.Walls = append(scene.Walls, make([]solver.Wall, len(es.world.Obstacles)-len(scene.Walls))...)
	for i := range es.world.Obstacles {
		o, b := &es.world.Obstacles[i], &scene.Blocks[i]
		scene.Walls[i].Open = !o.Bars()
		if o.Kind == world.Block {
			b.Pose = solver.Pose{At: o.From, Shape: o.Shape}
			b.Priority = o.Priority
			b.Ranked = o.Ranked
		} else {
			scene.Walls[i].From, scene.Walls[i].To = o.From, o.To
		}
	}

	chain.Step(scene)

	for s := range scene.Pawns {
		if pawn, state, b := &scene.Pawns[s], &es.states[s], &es.world.Bodies[s]; state.isPawn {
			before, requested := b.Pos, pawn.Request
			b.Pos = pawn.Pos()
			if moved := b.Pos.Vec().Sub(before.Vec()); 2*moved.Dot(requested) < requested.Dot(requested) { // it got less than half way
				state.mover.Balk()
			}
		}
	}
}
