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
	pawn, key := &es.scene.Pawns[s], [2]string{t.Region, t.Instance}
	space, known := es.spaces[key]
	if !known {
		space = uint32(len(es.spaces))
		es.spaces[key] = space
	}
	if es.states[s].isPawn {
		pawn.SetShape(t.Shape)
	} else {
		*pawn = solver.NewPawn(t.Shape, es.world.Bodies[s].Pos)
	}
	pawn.Traits, pawn.Space = t.Pawn, space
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
	es.followPawns()
}
