package engine

import (
	"hash/fnv"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

func (es *entityStore) spawnWanderer(id string, d *detail, config *Config) {
	mover, at := motion.Wander(d.area, d.speed, config.Seed, hashName(id))
	if es.world.Level != nil || len(es.world.Obstacles) > 0 {
		at = es.findSpawnPoint(&d.traits, at, &mover, config)
	}
	s := es.spawn(id, at, &d.traits, config)
	es.movers[s] = mover
}

// hashName returns a hash that is the same in every run.
func hashName(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}

// findSpawnPoint returns where a wanderer starts: the first of its random points that is
// inside the battle area and has a floor on which the wanderer fits.
func (es *entityStore) findSpawnPoint(t *Traits, point geom.Point, m *motion.Mover, config *Config) geom.Point {
	const tries = 500
	for range tries {
		if at, ok := es.standAt(point, t, config); ok && es.world.InBattleArea(at) {
			return at
		}
		point = m.Spot()
	}
	return point
}

func (es *entityStore) standAt(point geom.Point, t *Traits, config *Config) (geom.Point, bool) {
	if es.world.Level == nil {
		return point, true
	}
	storeys := es.world.Level.Storeys(float64(point.X), float64(point.Y), float64(t.Shape.TopCm()))
	if len(storeys) == 0 {
		return point, false
	}
	point.Z = geom.Vec{Z: storeys[0]}.Point().Z // the other storeys may be roofs
	if t.Shape.Kind == geom.NoShape {
		return point, true
	}
	return solver.Stand(config.Mesh, config.Solver, t.Shape, t.Pawn.Traverse, point)
}

func (es *entityStore) spawn(id string, at geom.Point, traits *Traits, config *Config) world.Slot {
	n, known := es.ids[id]
	if !known {
		n.serial = int32(len(es.ids))
	} else if n.slot != world.Nobody {
		es.despawn(n.slot)
	}
	n.slot, n.generation = es.allocateSlot(), n.generation+1
	es.ids[id] = n
	es.world.Spawn(n.slot, world.Body{Pos: at}, world.Entity{ID: id, Serial: n.serial, Generation: n.generation})
	es.states[n.slot], es.movers[n.slot] = entityState{spawnOrder: es.spawns, justSpawned: true}, motion.Mover{}
	es.set(n.slot, traits, config)
	es.linksStale = true
	es.spawns++
	es.alive++
	return n.slot
}

func (es *entityStore) allocateSlot() world.Slot {
	if last := len(es.free) - 1; last >= 0 {
		s := es.free[last]
		es.free = es.free[:last]
		return s
	}
	es.states, es.movers = append(es.states, entityState{}), append(es.movers, motion.Mover{})
	return world.Slot(len(es.states) - 1)
}

func (es *entityStore) despawn(s world.Slot) {
	e := &es.world.Entities[s]
	es.ids[e.ID] = idRecord{slot: world.Nobody, serial: e.Serial, generation: e.Generation}
	es.world.Bodies[s].Alive = false
	es.linksStale = true
	delete(es.attachments, s)
	es.removePawn(s)
	es.stopNavigating(s)
	es.released = append(es.released, s)
	if !es.states[s].justSpawned {
		es.despawned = append(es.despawned, s)
	}
	es.alive--
}
