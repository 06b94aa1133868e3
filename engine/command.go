package engine

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Traits is what an entity is, apart from where. The zero Traits is a point
// that does not observe.
type Traits struct {
	Player bool
	Region string
	Shape  geom.Shape
	world.Standing
	Pawn solver.Traits // if it has a Shape

	// An entity's tasks run on Worker if it is Assigned, and otherwise on the
	// one that its spawn order gives. Either is taken modulo the number of workers.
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
)

// Command is one change to the world, made by one of this package's functions. One that names
// no live entity does nothing, and nor does the zero Command. Commands are immutable, and may be
// applied in any number of runs.
type Command struct {
	op     op
	flag   bool
	id     string
	at     geom.Point
	detail *detail // apart, so that a log's millions of Places stay small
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

// For returns the same Command for another id. The two share their memory.
func (c Command) For(id string) Command {
	c.id = id
	return c
}

// Spawn brings the next generation of id into the world, in place of any that
// is there.
func Spawn(id string, at geom.Point, traits Traits) Command {
	return Command{op: opSpawn, id: id, at: at, detail: &detail{traits: traits}}
}

// SpawnWanderer spawns id somewhere in area, which it roams at speedMps metres a
// second. Its path follows from the seed and the id alone.
func SpawnWanderer(id string, area geom.Rect, speedMps float64, traits Traits) Command {
	return Command{op: opSpawnWanderer, id: id, detail: &detail{traits: traits, area: area, speed: speedMps}}
}

// Despawn removes an entity, and ends all its pairs with Leave events.
func Despawn(id string) Command { return Command{op: opDespawn, id: id} }

// Place puts an entity somewhere for this tick, keeping hysteresis. One that
// was on the move carries on from there on the next.
func Place(id string, at geom.Point) Command { return Command{op: opPlace, id: id, at: at} }

// Teleport is like Place, but the entity's pairs lose their hysteresis.
func Teleport(id string, at geom.Point) Command { return Command{op: opTeleport, id: id, at: at} }

// Move sets how an entity moves, from this tick on.
func Move(id string, mover motion.Mover) Command {
	return Command{op: opMove, id: id, detail: &detail{mover: mover}}
}

// Set replaces an entity's traits.
func Set(id string, traits Traits) Command {
	return Command{op: opSet, id: id, detail: &detail{traits: traits}}
}

// Cheat replaces a pawn's cheats, and leaves its other traits.
func Cheat(id string, cheats solver.Cheats) Command {
	return Command{op: opCheat, id: id, detail: &detail{traits: Traits{Pawn: solver.Traits{Cheats: cheats}}}}
}

// Attack has id strike at target, once this tick's moves are relocated. It lands
// if the combat channel has the attacker in the target's range, and they share
// an instance.
func Attack(id, target string) Command {
	return Command{op: opAttack, id: id, detail: &detail{target: target}}
}

// SetValue gives one of an entity's fields a value. A field that the Config does
// not have is ignored.
func SetValue(id, field, value string) Command {
	return Command{op: opValue, id: id, detail: &detail{target: field, value: value}}
}

// Order is a command for an entity's client: a reward, a disconnect, or a fate
// for one message. The Order's Entity is filled in from id.
func Order(id string, order replication.Order) Command {
	return Command{op: opOrder, id: id, detail: &detail{order: order}}
}
