package solver

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
)

// pawnToWorld is the last job, so its result is final. It moves each pawn over the floor and along
// the walls.
func pawnToWorld(in *inputs, t *task) {
	t.keepMoves(in)
	c, bodies := t.controller, in.bodies[t.kind]
	c.nearBlocks = c.nearBlocks[:0]
	for i := t.first; i < t.last; i++ {
		b, m := &bodies[i], &t.back[i]
		if b.cheats[NoWorld] {
			continue
		}
		if len(in.blocks) > 0 {
			c.nearBlocks = in.blocksNear(c.nearBlocks, b, m.delta)
		}
		if tracer := t.tracer.forBody(b); len(c.nearBlocks) == 0 && tracer == nil && in.onOpenGround(b, m) {
			m.delta.Z = 0
		} else {
			c.begin(in, b, m.groundState, tracer)
			*m = c.moveInWorld(*m)
		}
	}
}

// onOpenGround reports whether a pawn walks on the plane z = 0 with no wall in reach. This is the
// fast path for most pawns in most scenes.
func (in *inputs) onOpenGround(b *body, m *move) bool {
	if in.level != nil || !m.standing || m.platform != 0 || b.at.Z != 0 || m.delta.Z > 0 {
		return false
	}
	if in.wallIndex.isClear(b.x, b.y, b.reachCm+math.Abs(m.delta.X)+math.Abs(m.delta.Y)) {
		return true
	}
	var box geom.Box
	b.sweptBounds(&box, m.delta)
	box.Min, box.Max = box.Min.Sub(skin), box.Max.Add(skin)
	open := true
	in.wallIndex.near(&box, func(int32) { open = false })
	return open
}

// bottomCm is the height at which a pawn that has fallen off the level stops.
func (in *inputs) bottomCm() float64 { return in.level.Bounds.Min.Z - maxDropCm }

// moveInWorld runs one tick's move against the world, and returns the move that the pawn really
// made.
func (c *controller) moveInWorld(m move) move {
	c.loadsGeometry = true
	if c.level == nil {
		c.addPlane(Ground, 0)
	}
	desired := m.delta.Flat()
	if desired.Len() < minMoveCm {
		c.depenetrate(embeddedCm) // a pawn that only touches a solid stays where it is
	} else {
		c.depenetrate(contactCm - minMoveCm)
	}
	if c.at.Sub(c.body.at).Flat().Len() > 2*skinCm {
		desired = geom.Vec{} // being pushed out uses up this tick's move
	}
	// Blocks are solid here too. Otherwise a wall or another pawn could deflect the pawn into a
	// block.
	for _, i := range c.nearBlocks {
		k := &c.blocks[i]
		onPlatform, wasOnPlatform := i+1 == m.platform, i+1 == c.body.platform
		movedBy := k.moving() && (m.pushedByBlock || wasOnPlatform) // the Pawn to Block job has handled this block
		if !onPlatform && !movedBy {
			c.addBlock(i)
		}
	}
	c.substepPoses = append(c.substepPoses, c.pose)
	if height := c.at.Z + m.delta.Z; m.platform != 0 {
		c.moveVertically(m.delta.Z)
		c.addPlane(virtualFloor, min(height, c.at.Z))
	} else if m.delta.Z > 0 {
		c.moveVertically(m.delta.Z)
	}

	c.walk(desired)
	if !c.standing && m.delta.Z < 0 {
		c.fall(m.delta.Z)
	}
	c.limitToLineOfSight()

	if c.level != nil && c.at.Z < c.bottomCm() {
		c.at.Z = c.bottomCm() - minMoveCm
	}
	if !c.standing || c.on.Kind != virtualFloor {
		m.groundState = groundState{floorHeightCm: c.floorHeightCm, standing: c.standing}
	}
	if c.standing && c.on.Kind == OtherBlock {
		m.platform = int32(c.on.Index) + 1
	}
	m.delta = c.at.Sub(c.body.at)
	if m.delta.Len() < minMoveCm {
		m.delta = geom.Vec{}
	}
	return m
}

// limitToLineOfSight shortens a long move that bends out of sight of its start. Clients see only
// the two ends of a move, and would interpolate between them through a wall.
func (c *controller) limitToLineOfSight() {
	start := c.substepPoses[0].at
	if _, radius := c.hull.InnerSphere(); c.at.Sub(start).Len() < radius {
		return
	}
	for _, earlier := range slices.Backward(c.substepPoses) {
		if c.hasLineOfSight(start, c.at) {
			return
		}
		c.pose = earlier
	}
}

// hasLineOfSight reports whether the pawn's centre could move in a straight line between two
// rounded positions. To allow for a step, it also accepts a path at the height of the higher
// position.
func (c *controller) hasLineOfSight(from, to geom.Vec) bool {
	middle, _ := c.body.hull.InnerSphere()
	line := geom.Ray{From: c.body.origin().Add(rounded(from)).Point(), Run: rounded(to).Sub(rounded(from))}
	if c.wallIndex.crosses(line.From.Vec(), line.Run) {
		return false
	}
	start := line.From.Vec().Add(middle)
	if c.level == nil || !c.level.Stops(start, line.Run) {
		return true
	}
	if line.Run.Z < 0 {
		start, line.Run = start.Add(line.Run), line.Run.Scale(-1)
	}
	up := geom.Vec{Z: line.Run.Z}
	return !c.level.Stops(start, up) && !c.level.Stops(start.Add(up), line.Run.Flat())
}
