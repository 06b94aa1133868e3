package engine

import (
	"math"
	"slices"

	"aoiviz/engine/motion"
	"aoiviz/engine/world"
)

// Build adds a wall, door, block or side of the battle area. A block goes as its Mover says.
func Build(o world.Obstacle, mover motion.Mover) Command {
	return Command{op: opBuild, id: o.ID, detail: &detail{obstacle: &o, mover: mover}}
}

// Rebuild replaces the obstacle with an index, or adds the next, for one who has
// worked out how it moves already.
func Rebuild(index int, o world.Obstacle) Command {
	return Command{op: opRebuild, id: o.ID, detail: &detail{obstacle: &o, index: index}}
}

// SetDoor opens or shuts a door.
func SetDoor(id string, open bool) Command { return Command{op: opDoor, id: id, flag: open} }

// Steer sets how a block moves, from this tick on.
func Steer(id string, mover motion.Mover) Command {
	return Command{op: opSteer, id: id, detail: &detail{mover: mover}}
}

// Spin sets how fast a block turns, anticlockwise.
func Spin(id string, degreesASecond float64) Command {
	return Command{op: opSpin, id: id, detail: &detail{speed: degreesASecond}}
}

// drift is how an obstacle moves.
type drift struct {
	mover   motion.Mover
	spinDeg float64
}

// applyToLevel carries out a command, if it is for the level.
func (p *population) applyToLevel(c *Command) bool {
	named := func(kind world.ObstacleKind, change func(int)) {
		if i := slices.IndexFunc(p.world.Obstacles, func(o world.Obstacle) bool { return o.Kind == kind && o.ID == c.id }); i >= 0 {
			change(i)
		}
	}
	switch c.op {
	case opBuild, opRebuild:
		if c.op == opRebuild && c.detail.index < len(p.drifts) {
			p.world.Obstacles[c.detail.index] = *c.detail.obstacle
			break
		}
		p.world.Obstacles = append(p.world.Obstacles, *c.detail.obstacle)
		p.drifts = append(p.drifts, drift{mover: c.detail.mover})
	case opDoor:
		named(world.Door, func(i int) { p.world.Obstacles[i].Clear = c.flag })
	case opSteer:
		named(world.Block, func(i int) { p.drifts[i].mover = c.detail.mover })
	case opSpin:
		named(world.Block, func(i int) { p.drifts[i].spinDeg = c.detail.speed })
	default:
		return false
	}
	return true
}

// drift moves the blocks that were built before this tick.
func (p *population) drift(built int, rate float64) {
	for i := range p.drifts {
		o, d := &p.world.Obstacles[i], &p.drifts[i]
		o.ReadAt, o.ReadYawDeg = o.From, o.Shape.YawDeg
		if i < built {
			o.From = d.mover.Step(o.From, rate)
			o.Shape.YawDeg = math.Mod(o.Shape.YawDeg+d.spinDeg/rate, 360)
		}
	}
}
