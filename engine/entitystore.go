package engine

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/motion"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// entityStore is the first stage of a tick. It maps ids to slots, and applies the commands
// and the motion to the World.
type entityStore struct {
	world   world.World
	states  []entityState    // by Slot
	movers  []motion.Mover   // by Slot
	motions []obstacleMotion // by obstacle
	scene   solver.Scene
	spaces  map[[2]string]uint32 // the solver's Space for each region and instance
	regions map[string]world.Region
	ids     map[string]idRecord
	free    []world.Slot
	spawns  int32
	alive   int

	attachments map[world.Slot]attachment
	usesAlways  bool // some entity has ever had Always
	usesLinks   bool // some entity has ever had a Parent or Eyes
	linksStale  bool // a command since the last World.Link may have changed its result

	navigation navigation

	threads    int
	threadPool parallel.Pool
	rate       float64 // for stepTask

	stepTask, followTask func(first, end int) // made once, so that a tick allocates nothing

	// The fields below describe the latest tick.
	spawned, despawned []world.Slot
	released           []world.Slot // free from the next tick on
	orders             []replication.Order
}

// idRecord is kept for every id that has ever spawned.
type idRecord struct {
	slot               world.Slot // Nobody if the entity is not alive
	serial, generation int32
}

// entityState is the part of an entity that only the entityStore needs.
type entityState struct {
	spawnOrder  int32
	justSpawned bool // on this tick
	justPlaced  bool // on this tick, so its mover takes no step
	isPawn      bool // it has a shape, and collisions are on
	navigating  bool // it has a Follower in navigation, which replaces its mover
}

func newEntityStore(config *Config) entityStore {
	return entityStore{
		world: world.World{Level: config.Mesh.Level(config.Solver.SlopeDeg)}, scene: solver.Scene{Mesh: config.Mesh},
		ids: map[string]idRecord{}, spaces: map[[2]string]uint32{}, regions: map[string]world.Region{},
		attachments: map[world.Slot]attachment{}, navigation: newNavigation(), threads: parallel.Threads(config.Threads),
	}
}

// step applies a tick's commands in order, and then moves every entity that has a mover.
// For a pawn it only requests the move, and solve decides where the pawn ends up.
func (es *entityStore) step(commands []Command, config *Config) {
	es.free = append(es.free, es.released...)
	es.spawned = es.spawned[:0]
	es.despawned = es.despawned[:0]
	es.released = es.released[:0]
	es.orders = es.orders[:0]
	es.world.BeginTick()
	numOld := len(es.motions)
	es.reserve(len(commands))
	for i := range commands {
		if done := es.applyToObstacles(&commands[i]); !done {
			es.apply(&commands[i], config)
		}
	}
	es.link()
	es.holdChildren()
	es.moveObstacles(numOld, config.Rate)
	es.updateNavigationScene()
	es.moveEntities(config)
	// Later stages see only the final state, so drop the attacks of entities that have since despawned.
	despawned := func(s world.Slot) bool { return !es.world.Bodies[s].Alive }
	es.world.Attacks = slices.DeleteFunc(es.world.Attacks, func(a world.Attack) bool { return despawned(a.Attacker) || despawned(a.Target) })
}

// reserve allocates room for all the spawns of the first tick at once. Growing the slices step by
// step would take several times as much memory.
func (es *entityStore) reserve(commands int) {
	if n := min(commands, MaxEntities); len(es.states) == 0 {
		es.world.Bodies = slices.Grow(es.world.Bodies, n)
		es.world.Entities = slices.Grow(es.world.Entities, n)
		es.states = slices.Grow(es.states, n)
		es.movers = slices.Grow(es.movers, n)
		es.ids = make(map[string]idRecord, n)
	}
}

func (es *entityStore) apply(c *Command, config *Config) {
	switch c.op {
	case opSpawn:
		es.spawn(c.id, c.at, &c.detail.traits, config)
	case opSpawnWanderer:
		es.spawnWanderer(c.id, c.detail, config)
	default:
		if s, alive := es.lookup(c.id); alive {
			es.applyToEntity(s, c, config)
		}
	}
}

func (es *entityStore) applyToEntity(s world.Slot, c *Command, config *Config) {
	switch c.op {
	case opDespawn:
		es.despawn(s)
	case opPlace, opTeleport:
		b := &es.world.Bodies[s]
		b.Pos = c.at
		b.Placed = true
		b.Teleported = b.Teleported || c.op == opTeleport
		es.states[s].justPlaced = true
	case opNavigate:
		es.startNavigating(s, c.at, c.detail.speed)
	case opMove:
		es.stopNavigating(s)
		es.movers[s], es.states[s].justPlaced = c.detail.mover, false
	case opSet:
		es.set(s, &c.detail.traits, config)
	case opAttack:
		if target, alive := es.lookup(c.detail.target); alive {
			es.world.Attacks = append(es.world.Attacks, world.Attack{Attacker: s, Target: target})
		}
	case opValue:
		if field, e := config.Interest.Fields.Index(c.detail.target), &es.world.Entities[s]; field >= 0 {
			e.Values = append(slices.Clone(e.Values), make([]string, len(config.Interest.Fields)-len(e.Values))...)
			e.Values[field] = c.detail.value
		}
	case opOrder:
		es.orders = append(es.orders, c.detail.order)
		es.orders[len(es.orders)-1].Entity = s
	case opCheat:
		es.setCheats(s, c.detail.traits.Pawn.Cheats)
	case opNone, opSpawn, opSpawnWanderer, opBuild, opDoor, opSteer, opSpin, opRebuild:
	}
}

func (es *entityStore) lookup(id string) (world.Slot, bool) {
	if n, ok := es.ids[id]; ok && n.slot != world.Nobody {
		return n.slot, true
	}
	return world.Nobody, false
}

// set replaces an entity's traits. It sets Revised, so the interest stage notices whichever trait changed.
func (es *entityStore) set(s world.Slot, t *Traits, config *Config) {
	w := &es.world
	w.Bodies[s].Revised = true
	es.setLinks(s, t)
	es.usesAlways = es.usesAlways || t.Always != world.AlwaysNone
	region, known := es.regions[t.Region]
	if !known {
		region = world.Region(len(w.Regions))
		w.Regions = append(w.Regions, t.Region)
		es.regions[t.Region] = region
	}
	w.Bodies[s].Player, w.Bodies[s].Region = t.Player, region
	w.SetShape(s, t.Shape)
	if config.Collide {
		es.updatePawn(s, t)
	}
	w.Entities[s].Standing, w.Bodies[s].ReachCm = t.Standing, 0
	if _, leaveCm := config.Interest.Radii(&t.Standing); leaveCm != config.Interest.LeaveCm {
		w.Bodies[s].ReachCm = leaveCm
	}
	w.Entities[s].Worker = es.states[s].spawnOrder
	if t.Assigned {
		w.Entities[s].Worker = t.Worker
	}
}

func (es *entityStore) clone() entityStore {
	return entityStore{
		world: es.world.Clone(), states: slices.Clone(es.states), motions: slices.Clone(es.motions), ids: maps.Clone(es.ids),
		scene: es.scene.Clone(), spaces: maps.Clone(es.spaces), regions: maps.Clone(es.regions),
		free: slices.Concat(es.free, es.released), spawns: es.spawns, alive: es.alive,
		attachments: maps.Clone(es.attachments), usesAlways: es.usesAlways, usesLinks: es.usesLinks, linksStale: es.linksStale,
		navigation: es.navigation.clone(), movers: slices.Clone(es.movers), threads: es.threads,
	}
}

func (es *entityStore) bytes() int {
	const (
		perSlot = unsafe.Sizeof(world.Body{}) + unsafe.Sizeof(world.Entity{}) + unsafe.Sizeof(entityState{}) + unsafe.Sizeof(motion.Mover{})
		perID   = 2 * (unsafe.Sizeof("") + unsafe.Sizeof(idRecord{}))
	)
	return len(es.states)*int(perSlot) + len(es.ids)*int(perID) + len(es.scene.Pawns)*int(unsafe.Sizeof(solver.Pawn{})) +
		len(es.attachments)*2*int(unsafe.Sizeof(attachment{})) + es.navigation.bytes()
}
