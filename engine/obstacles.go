package engine

import (
	"math"
	"slices"

	"aoiviz/engine/motion"
	"aoiviz/engine/world"
)

// Build adds a wall, door, block or side of the battle area. The mover applies to a block.
func Build(o world.Obstacle, mover motion.Mover) Command {
	return Command{op: opBuild, id: o.ID, detail: &detail{obstacle: &o, mover: mover}}
}

// Rebuild replaces the obstacle at an index, or adds a new obstacle if the index is past the
// end. It is for a caller that has already computed how the obstacle moves.
func Rebuild(index int, o world.Obstacle) Command {
	return Command{op: opRebuild, id: o.ID, detail: &detail{obstacle: &o, index: index}}
}

// SetDoor opens or closes a door.
func SetDoor(id string, open bool) Command { return Command{op: opDoor, id: id, open: open} }

// Steer sets how a block moves, from this tick on.
func Steer(id string, mover motion.Mover) Command {
	return Command{op: opSteer, id: id, detail: &detail{mover: mover}}
}

// Spin sets how fast a block turns, anticlockwise.
func Spin(id string, degreesPerSecond float64) Command {
	return Command{op: opSpin, id: id, detail: &detail{speed: degreesPerSecond}}
}

// obstacleMotion is how an obstacle moves.
type obstacleMotion struct {
	mover   motion.Mover
	spinDeg float64 // per second
}

// applyToObstacles applies a command if it is for an obstacle, and reports whether it was.
func (es *entityStore) applyToObstacles(c *Command) bool {
	withObstacle := func(kind world.ObstacleKind, change func(int)) {
		if i := slices.IndexFunc(es.world.Obstacles, func(o world.Obstacle) bool { return o.Kind == kind && o.ID == c.id }); i >= 0 {
			change(i)
		}
	}
	switch c.op {
	case opBuild, opRebuild:
		if c.op == opRebuild && c.detail.index < len(es.motions) {
			es.world.Obstacles[c.detail.index] = *c.detail.obstacle
			break
		}
		es.world.Obstacles = append(es.world.Obstacles, *c.detail.obstacle)
		es.motions = append(es.motions, obstacleMotion{mover: c.detail.mover})
	case opDoor:
		withObstacle(world.Door, func(i int) { es.world.Obstacles[i].Clear = c.open })
	case opSteer:
		withObstacle(world.Block, func(i int) { es.motions[i].mover = c.detail.mover })
	case opSpin:
		withObstacle(world.Block, func(i int) { es.motions[i].spinDeg = c.detail.speed })
	default:
		return false
	}
	return true
}

// moveObstacles moves the obstacles that were built before this tick, which are the first numOld.
func (es *entityStore) moveObstacles(numOld int, rate float64) {
	for i := range es.motions {
		o, d := &es.world.Obstacles[i], &es.motions[i]
		o.ReadAt, o.ReadYawDeg = o.From, o.Shape.YawDeg
		if i < numOld {
			o.From = d.mover.Step(o.From, rate)
			o.Shape.YawDeg = math.Mod(o.Shape.YawDeg+d.spinDeg/rate, 360)
		}
	}
}
