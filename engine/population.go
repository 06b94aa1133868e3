package engine

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/motion"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// population is the first stage: it turns ids into slots, and commands into
// true positions.
type population struct {
	world   world.World
	actors  []actor // by Slot
	drifts  []drift // by obstacle
	scene   solver.Scene
	spaces  map[[2]string]uint32 // by region and instance
	regions map[string]world.Region
	names   map[string]name
	free    []world.Slot
	spawns  int32
	alive   int

	// Of the latest tick.
	spawned, despawned []world.Slot
	released           []world.Slot // free from the next tick on
	orders             []replication.Order
}

// name is what is known of an id, alive or not.
type name struct {
	slot               world.Slot
	serial, generation int32
}

type actor struct {
	mover  motion.Mover
	order  int32 // of its spawn
	fresh  bool  // spawned on this tick
	pinned bool  // placed on this tick, so it takes no step
	solved bool  // it is a pawn, and collisions are on
}

func newPopulation(config *Config) population {
	return population{
		world: world.World{Level: config.Mesh.Level(config.Solver.SlopeDeg)}, scene: solver.Scene{Mesh: config.Mesh},
		names: map[string]name{}, spaces: map[[2]string]uint32{}, regions: map[string]world.Region{},
	}
}

// step applies a tick's commands in order, then moves whatever is on the move.
// A pawn only asks to; solve answers it.
func (p *population) step(commands []Command, config *Config) {
	p.free = append(p.free, p.released...)
	p.spawned = p.spawned[:0]
	p.despawned = p.despawned[:0]
	p.released = p.released[:0]
	p.orders = p.orders[:0]
	p.world.BeginTick()
	built := len(p.drifts)
	p.reserve(len(commands))
	for i := range commands {
		if done := p.applyToLevel(&commands[i]); !done {
			p.apply(&commands[i], config)
		}
	}
	p.drift(built, config.Rate)
	for i := range p.actors {
		a, b := &p.actors[i], &p.world.Bodies[i]
		next := b.Pos
		if b.Alive && !a.pinned {
			next = a.mover.Step(b.Pos, config.Rate)
		}
		if a.solved {
			p.request(world.Slot(i), next)
		} else {
			b.Pos = next
		}
		if b.Alive && a.fresh {
			p.spawned = append(p.spawned, world.Slot(i))
		}
		a.fresh, a.pinned = false, false
	}
	// Later stages see only where the commands left things.
	gone := func(s world.Slot) bool { return !p.world.Bodies[s].Alive }
	p.world.Attacks = slices.DeleteFunc(p.world.Attacks, func(a world.Attack) bool { return gone(a.Attacker) || gone(a.Target) })
}

// reserve makes room for a first tick's spawns at once. To grow by steps would take several times the memory.
func (p *population) reserve(commands int) {
	if n := min(commands, MaxEntities); len(p.actors) == 0 {
		p.world.Bodies = slices.Grow(p.world.Bodies, n)
		p.world.Entities = slices.Grow(p.world.Entities, n)
		p.actors = slices.Grow(p.actors, n)
	}
}

func (p *population) apply(c *Command, config *Config) {
	s, alive := p.lookup(c.id)
	if !alive && c.op != opSpawn && c.op != opSpawnWanderer {
		return
	}
	switch c.op {
	case opSpawn:
		p.spawn(c.id, c.at, c.detail.traits, config)
	case opSpawnWanderer:
		p.spawnWanderer(c.id, c.detail, config)
	case opDespawn:
		p.despawn(s)
	case opPlace, opTeleport:
		b := &p.world.Bodies[s]
		b.Pos = c.at
		b.Placed = true
		b.Teleported = b.Teleported || c.op == opTeleport
		p.actors[s].pinned = true
	case opMove:
		p.actors[s].mover, p.actors[s].pinned = c.detail.mover, false
	case opSet:
		p.set(s, c.detail.traits, config)
	case opAttack:
		if target, alive := p.lookup(c.detail.target); alive {
			p.world.Attacks = append(p.world.Attacks, world.Attack{Attacker: s, Target: target})
		}
	case opValue:
		if field, e := config.Interest.Fields.Index(c.detail.target), &p.world.Entities[s]; field >= 0 {
			e.Values = append(slices.Clone(e.Values), make([]string, len(config.Interest.Fields)-len(e.Values))...)
			e.Values[field] = c.detail.value
		}
	case opOrder:
		p.orders = append(p.orders, c.detail.order)
		p.orders[len(p.orders)-1].Entity = s
	case opCheat:
		if p.actors[s].solved {
			p.scene.Pawns[s].Cheats = c.detail.traits.Pawn.Cheats
		}
	case opNone, opBuild, opDoor, opSteer, opSpin, opRebuild:
	}
}

func (p *population) lookup(id string) (world.Slot, bool) {
	if n, ok := p.names[id]; ok && n.slot != world.Nobody {
		return n.slot, true
	}
	return world.Nobody, false
}

func (p *population) set(s world.Slot, t Traits, config *Config) {
	w := &p.world
	region, known := p.regions[t.Region]
	if !known {
		region = world.Region(len(w.Regions))
		w.Regions = append(w.Regions, t.Region)
		p.regions[t.Region] = region
	}
	w.Bodies[s].Player, w.Bodies[s].Region = t.Player, region
	w.SetShape(s, t.Shape)
	if config.Collide {
		p.enrol(s, &t)
	}
	w.Entities[s].Standing, w.Bodies[s].ReachCm = t.Standing, 0
	if _, leaveCm := config.Interest.Radii(&t.Standing); leaveCm != config.Interest.LeaveCm && t.Player {
		w.Bodies[s].ReachCm = leaveCm
	}
	w.Entities[s].Worker = p.actors[s].order
	if t.Assigned {
		w.Entities[s].Worker = t.Worker
	}
}

func (p *population) clone() population {
	return population{
		world: p.world.Clone(), actors: slices.Clone(p.actors), drifts: slices.Clone(p.drifts), names: maps.Clone(p.names),
		scene: p.scene.Clone(), spaces: maps.Clone(p.spaces), regions: maps.Clone(p.regions),
		free: slices.Concat(p.free, p.released), spawns: p.spawns, alive: p.alive,
	}
}

func (p *population) bytes() int {
	const (
		perSlot = unsafe.Sizeof(world.Body{}) + unsafe.Sizeof(world.Entity{}) + unsafe.Sizeof(actor{})
		perName = 2 * (unsafe.Sizeof("") + unsafe.Sizeof(name{}))
	)
	return len(p.actors)*int(perSlot) + len(p.names)*int(perName) + len(p.scene.Pawns)*int(unsafe.Sizeof(solver.Pawn{}))
}
