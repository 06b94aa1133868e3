package engine

import (
	"slices"

	"aoiviz/engine/motion"
	"aoiviz/engine/world"
)

// Build adds a wall, door or block. A block goes as its Mover says.
func Build(o world.Obstacle, mover motion.Mover) Command {
	return Command{op: opBuild, id: o.ID, detail: &detail{obstacle: &o, mover: mover}}
}

// SetDoor opens or shuts a door.
func SetDoor(id string, open bool) Command { return Command{op: opDoor, id: id, flag: open} }

// applyToLevel carries out a command, if it is for the level.
func (p *population) applyToLevel(c *Command) bool {
	switch c.op {
	case opBuild:
		p.world.Obstacles, p.drifts = append(p.world.Obstacles, *c.detail.obstacle), append(p.drifts, c.detail.mover)
	case opDoor:
		obstacles := p.world.Obstacles
		if i := slices.IndexFunc(obstacles, func(o world.Obstacle) bool { return o.Kind == world.Door && o.ID == c.id }); i >= 0 {
			obstacles[i].Clear = c.flag
		}
	default:
		return false
	}
	return true
}

// drift moves the blocks that were there before this tick.
func (p *population) drift(rate float64) {
	for i := range p.drifts {
		p.world.Obstacles[i].From = p.drifts[i].Step(p.world.Obstacles[i].From, rate)
	}
}
