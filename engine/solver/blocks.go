package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// pawnToBlock lets the blocks of one shape carry and push each pawn, and then moves the pawn among
// those blocks.
func pawnToBlock(in *inputs, t *task) {
	c := t.controller
	t.keepMoves(in)
	for own, pairs := range t.pairs.each {
		b, m := &in.bodies[t.kind][own], &t.back[own]
		c.begin(in, b, m.groundState, t.tracer.forBody(b))
		onPlatform := false
		for _, p := range pairs {
			k, s := c.addBlock(p.other)
			if int(b.platform) == s.Index+1 {
				delta := k.displacementAt(c.at)
				c.push(s.Party, delta)
				c.floorHeightCm, onPlatform = c.floorHeightCm+delta.Z, true
			} else if k.moving() {
				pushed := c.pushByBlock(&k, s)
				m.pushedByBlock = m.pushedByBlock || pushed
			}
		}
		c.depenetrateBlocks()
		if c.standing && !onPlatform {
			c.addPlane(virtualFloor, c.at.Z) // this job does not know the floor that the pawn stands on
		}

		c.walk(m.delta.Flat())
		if !c.standing && m.delta.Z < 0 {
			c.fall(m.delta.Z)
		}
		switch delta := c.at.Sub(b.at); {
		case c.standing && c.on.Kind == OtherBlock:
			m.delta, m.groundState = delta, c.groundState
			m.platform = int32(c.on.Index) + 1
		case c.standing && c.on.Kind == virtualFloor:
			m.delta.X, m.delta.Y = delta.X, delta.Y
		default:
			m.delta = delta
		}
	}
}

// addBlock adds a block to the controller's solids.
func (c *controller) addBlock(i int32) (block, *solid) {
	k := c.blocks[i]
	k.at = k.at.Sub(c.body.origin())
	c.solids = append(c.solids, solid{Party: Party{OtherBlock, int(i)}, hull: k.hull, at: k.at, bounds: k.hull.Bounds(k.at)})
	return k, &c.solids[len(c.solids)-1]
}

// pushByBlock pushes the pawn ahead of a block that has moved or rotated into it, at any speed.
func (c *controller) pushByBlock(k *block, s *solid) bool {
	run := k.displacementAt(c.at).Scale(-1)
	start := c.at.Sub(run)
	contact, hits := hull.Sweep(run, contactCm, func(partial geom.Vec) (float64, geom.Vec) { return c.gap(s, start.Add(partial)) })
	if !hits {
		return false
	}
	depth := skinCm - max(contact.Gap, contactCm) - float64(run.Dot(contact.Normal)*(1-contact.Fraction))
	if contact.Normal.Z >= c.minFloorNormalZ {
		c.push(s.Party, geom.Vec{Z: depth / contact.Normal.Z})
		c.floorHeightCm = c.at.Z
	} else {
		c.push(s.Party, contact.Normal.Flat().Scale(depth))
	}
	return true
}

// depenetrateBlocks pushes the pawn out of the blocks that it overlaps. The push is sideways,
// unless the pawn is within a step height of the block's top. It may fail for a pawn between two
// blocks.
func (c *controller) depenetrateBlocks() {
	const tries = 4
	for range tries {
		t, found := c.deepest(embeddedCm)
		if !found {
			return
		}
		if depth := skinCm - t.Gap; t.Normal.Z >= c.minFloorNormalZ && depth <= c.stepCm+skinCm {
			c.push(t.Party, geom.Vec{Z: depth / t.Normal.Z})
		} else if gap, normal := c.hull.HorizontalGap(&t.hull, c.at.Sub(t.at)); !math.IsInf(gap, 1) {
			// Limit the push, so that a block that comes down on the pawn does not throw it far
			// sideways.
			c.push(t.Party, normal.Scale(min(skinCm-gap, 2*depth)))
			if skinCm-gap > 2*depth {
				return
			}
		}
	}
}
