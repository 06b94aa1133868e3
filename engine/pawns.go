package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// enrol makes an entity a pawn of the solver's, if it has a shape.
func (p *population) enrol(s world.Slot, t *Traits) {
	if t.Shape.Kind == geom.NoShape {
		p.dismiss(s)
		return
	}
	p.scene.Pawns = append(p.scene.Pawns, make([]solver.Pawn, max(int(s)+1-len(p.scene.Pawns), 0))...)
	pawn, space := &p.scene.Pawns[s], [2]string{t.Region, t.Instance}
	if _, known := p.spaces[space]; !known {
		p.spaces[space] = uint32(len(p.spaces))
	}
	if p.actors[s].solved {
		pawn.SetShape(t.Shape)
	} else {
		*pawn = solver.NewPawn(t.Shape, p.world.Bodies[s].Pos)
	}
	pawn.Traits, pawn.Space = t.Pawn, p.spaces[space]
	p.actors[s].solved = true
}

func (p *population) dismiss(s world.Slot) {
	if p.actors[s].solved {
		p.scene.Pawns[s], p.actors[s].solved = solver.Pawn{}, false
	}
}

// request asks the solver for a pawn's move. One that has just been put somewhere
// stays there for the tick, unless it has been told to walk since.
func (p *population) request(s world.Slot, next geom.Point) {
	pawn, b := &p.scene.Pawns[s], &p.world.Bodies[s]
	if b.Placed {
		pawn.Place(b.Pos)
	}
	pawn.Request = next.Vec().Sub(b.Pos.Vec())
	pawn.Held = b.Placed && next == b.Pos
	pawn.Wary = p.actors[s].mover.Wanders()
}

// solve runs the solver's chain, and moves the pawns to where it leaves them.
func (p *population) solve(chain *solver.Solver) {
	// Both lists go by obstacle, so each has holes where the other's are.
	scene := &p.scene
	scene.Blocks = append(scene.Blocks, make([]solver.Block, len(p.world.Obstacles)-len(scene.Blocks))...)
	scene.Walls = append(scene.Walls, make([]solver.Wall, len(p.world.Obstacles)-len(scene.Walls))...)
	for i := range p.world.Obstacles {
		o, b := &p.world.Obstacles[i], &scene.Blocks[i]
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
		if pawn, a, b := &scene.Pawns[s], &p.actors[s], &p.world.Bodies[s]; a.solved {
			before, asked := b.Pos, pawn.Request
			b.Pos = pawn.Pos()
			if went := b.Pos.Vec().Sub(before.Vec()); 2*went.Dot(asked) < asked.Dot(asked) { // under half way
				a.mover.Balk()
			}
		}
	}
}
