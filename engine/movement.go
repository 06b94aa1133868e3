package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// moveEntities takes a step for every entity, and lists the entities that spawned on this tick.
func (es *entityStore) moveEntities(config *Config) {
	if es.rate = config.Rate; es.stepTask == nil {
		es.stepTask, es.followTask = es.stepMovers, es.followRange
	}
	es.threadPool.RunRanges(es.threads, len(es.states), es.stepTask)
	for i := range es.states {
		s, state := world.Slot(i), &es.states[i]
		if state.navigating {
			es.moveTo(s, es.navigate(s, config))
		}
		if state.justSpawned && es.world.Bodies[s].Alive {
			es.spawned = append(es.spawned, s)
		}
		state.justSpawned, state.justPlaced = false, false
	}
}

func (es *entityStore) stepMovers(first, end int) {
	for s := world.Slot(first); s < world.Slot(end); s++ {
		state, b := &es.states[s], &es.world.Bodies[s]
		if state.navigating {
			continue // the planner belongs to one thread
		}
		next := b.Pos
		if b.Alive && !state.justPlaced {
			next = es.movers[s].Step(b.Pos, es.rate)
		}
		es.moveTo(s, next)
	}
}

// moveTo moves an entity to next, or asks the solver to if the entity is a pawn. A pawn that was
// placed on this tick stays where it is, unless a Move command came after the placement.
func (es *entityStore) moveTo(s world.Slot, next geom.Point) {
	b := &es.world.Bodies[s]
	if !es.states[s].isPawn {
		b.Pos = next
		return
	}
	pawn := &es.scene.Pawns[s]
	if b.Placed {
		pawn.Place(b.Pos)
	}
	pawn.Request = next.Vec().Sub(b.Pos.Vec())
	pawn.Held = b.Placed && next == b.Pos
	pawn.Wary = es.movers[s].Wanders()
}

// followPawns copies the solver's positions to the World, and tells each mover if it was blocked.
func (es *entityStore) followPawns() {
	if len(es.scene.Pawns) > 0 {
		es.threadPool.RunRanges(es.threads, len(es.states), es.followTask)
	}
}

func (es *entityStore) followRange(first, end int) {
	for s := world.Slot(first); s < world.Slot(end); s++ {
		if !es.states[s].isPawn {
			continue
		}
		pawn, b := &es.scene.Pawns[s], &es.world.Bodies[s]
		moved, requested := pawn.Pos().Vec().Sub(b.Pos.Vec()), pawn.Request
		b.Pos = pawn.Pos()
		if 2*moved.Dot(requested) < requested.Dot(requested) { // it got less than half way
			es.movers[s].Balk()
		}
	}
}
