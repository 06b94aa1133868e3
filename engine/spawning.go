package engine

import (
	"hash/fnv"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

func (p *population) spawnWanderer(id string, d *detail, config *Config) {
	stream := fnv.New64a()
	stream.Write([]byte(id))
	mover, at := motion.Wander(d.area, d.speed, config.Seed, stream.Sum64())
	if p.world.Level != nil || len(p.world.Obstacles) > 0 {
		at = p.roomFor(&d.traits, at, &mover, config)
	}
	s := p.spawn(id, at, d.traits, config)
	p.actors[s].mover = mover
}

// roomFor returns where a wanderer starts: the first of its spots that is inside
// the battle area, and has a floor on which it fits.
func (p *population) roomFor(t *Traits, spot geom.Point, m *motion.Mover, config *Config) geom.Point {
	const tries = 500
	for range tries {
		if at, ok := p.standAt(spot, t, config); ok && p.world.InBattleArea(at) {
			return at
		}
		spot = m.Spot()
	}
	return spot
}

func (p *population) standAt(spot geom.Point, t *Traits, config *Config) (geom.Point, bool) {
	if p.world.Level == nil {
		return spot, true
	}
	storeys := p.world.Level.Storeys(float64(spot.X), float64(spot.Y), float64(t.Shape.TopCm()))
	if len(storeys) == 0 {
		return spot, false
	}
	spot.Z = geom.Vec{Z: storeys[0]}.Point().Z // the others may be roofs
	if t.Shape.Kind == geom.NoShape {
		return spot, true
	}
	return solver.Stand(config.Mesh, config.Solver, t.Shape, t.Pawn.Traverse, spot)
}

func (p *population) spawn(id string, at geom.Point, traits Traits, config *Config) world.Slot {
	if old, alive := p.lookup(id); alive {
		p.despawn(old)
	}
	n, known := p.names[id]
	if !known {
		n.serial = int32(len(p.names))
	}
	n.slot, n.generation = p.claim(), n.generation+1
	p.names[id] = n
	p.world.Spawn(n.slot, world.Body{Pos: at}, world.Entity{ID: id, Serial: n.serial, Generation: n.generation})
	p.actors[n.slot] = actor{order: p.spawns, fresh: true}
	p.set(n.slot, traits, config)
	p.spawns++
	p.alive++
	return n.slot
}

func (p *population) claim() world.Slot {
	if last := len(p.free) - 1; last >= 0 {
		s := p.free[last]
		p.free = p.free[:last]
		return s
	}
	p.actors = append(p.actors, actor{})
	return world.Slot(len(p.actors) - 1)
}

func (p *population) despawn(s world.Slot) {
	e := &p.world.Entities[s]
	p.names[e.ID] = name{slot: world.Nobody, serial: e.Serial, generation: e.Generation}
	p.world.Bodies[s].Alive = false
	p.dismiss(s)
	p.released = append(p.released, s)
	if !p.actors[s].fresh {
		p.despawned = append(p.despawned, s)
	}
	p.alive--
}
