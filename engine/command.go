package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Traits holds the properties of an entity, other than its position. The zero Traits
// describes a point that is not a player.
type Traits struct {
	Player bool
	Region string
	Shape  geom.Shape
	world.Standing
	Pawn solver.Traits // used only if the entity has a Shape

	// An entity's tasks run on Worker if Assigned is set. Otherwise its spawn order
	// chooses the worker. Either number is taken modulo the number of workers.
	Worker   int32
	Assigned bool
}

type op uint8

const (
	opNone op = iota
	opSpawn
	opSpawnWanderer
	opDespawn
	opPlace
	opTeleport
	opMove
	opSet
	opAttack
	opValue
	opOrder
	opBuild
	opDoor
	opSteer
	opSpin
	opCheat
	opRebuild
	opNavigate
)

// Command is one change to the world, made by one of this package's functions. The zero Command
// does nothing, and neither does a Command for an entity that is not alive, unless it is a spawn.
// Commands are immutable, and may be applied in any number of runs.
type Command struct {
	op     op
	open   bool // for SetDoor
	id     string
	at     geom.Point
	detail *detail // a pointer, so that the millions of Place commands of a log stay small
}

type detail struct {
	traits        Traits
	mover         motion.Mover
	area          geom.Rect
	speed         float64
	target, value string
	order         replication.Order
	obstacle      *world.Obstacle
	index         int // of the obstacle
}

// Entity returns the id that c acts on.
func (c Command) Entity() string { return c.id }

// For returns the same Command for another id. The two Commands share their memory.
func (c Command) For(id string) Command {
	c.id = id
	return c
}

// Spawn adds the next generation of id to the world. If an entity with that id is
// alive, Spawn despawns it first.
func Spawn(id string, at geom.Point, traits Traits) Command {
	return Command{op: opSpawn, id: id, at: at, detail: &detail{traits: traits}}
}

// SpawnWanderer spawns id somewhere in area, where it wanders at speedMps metres per
// second. Its path depends only on the seed and the id.
func SpawnWanderer(id string, area geom.Rect, speedMps float64, traits Traits) Command {
	return Command{op: opSpawnWanderer, id: id, detail: &detail{traits: traits, area: area, speed: speedMps}}
}

// Despawn removes an entity, and ends all its pairs with Leave events. It also detaches
// the entity's children, by clearing their Parent.
func Despawn(id string) Command { return Command{op: opDespawn, id: id} }

// Place puts an entity at a position for this tick, and its pairs keep their hysteresis.
// An entity that was moving continues from that position on the next tick. A child
// keeps its new offset from its parent.
func Place(id string, at geom.Point) Command { return Command{op: opPlace, id: id, at: at} }

// Teleport is like Place, but the entity's pairs lose their hysteresis.
func Teleport(id string, at geom.Point) Command { return Command{op: opTeleport, id: id, at: at} }

// Move sets how an entity moves, from this tick on. A child moves in this way only after it is detached.
func Move(id string, mover motion.Mover) Command {
	return Command{op: opMove, id: id, detail: &detail{mover: mover}}
}

// Set replaces an entity's traits.
func Set(id string, traits Traits) Command {
	return Command{op: opSet, id: id, detail: &detail{traits: traits}}
}

// Cheat replaces a pawn's cheats, and keeps its other traits.
func Cheat(id string, cheats solver.Cheats) Command {
	return Command{op: opCheat, id: id, detail: &detail{traits: Traits{Pawn: solver.Traits{Cheats: cheats}}}}
}

// Attack makes id attack target, after the range layer has processed this tick's moves.
// The attack lands if the two are in range on the combat channel, and are in the same instance.
func Attack(id, target string) Command {
	return Command{op: opAttack, id: id, detail: &detail{target: target}}
}

// SetValue sets the value of one of an entity's fields. It does nothing if the Config
// has no such field.
func SetValue(id, field, value string) Command {
	return Command{op: opValue, id: id, detail: &detail{target: field, value: value}}
}

// Order is a command for an entity's client: a reward, a disconnect, or what the
// link does to one message. The Order's Entity is filled in from id.
func Order(id string, order replication.Order) Command {
	return Command{op: opOrder, id: id, detail: &detail{order: order}}
}
