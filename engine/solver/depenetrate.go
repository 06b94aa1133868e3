package solver

import (
	"aoiviz/engine/geom"
)

// embeddedCm is the gap below which a pawn overlaps a solid, and does not only touch it.
const embeddedCm = -0.1

// depenetrate pushes the pawn out of the world's solids, if some gap is below limit. If there is
// no room nearby, it reports false and leaves the pawn where it was.
func (c *controller) depenetrate(limit float64) bool {
	const tries = 12
	start, mark := c.at, c.tracer.mark()
	first, overlaps := c.deepest(limit)
	if !overlaps {
		return true
	}
	firstParty, depth, inwards := first.Party, -first.Gap, first.Normal.Flat().Unit().Scale(-1)
	for i, t := 0, first; i < tries; i++ {
		if delta := skinCm - t.Gap; t.Normal.Z >= c.minFloorNormalZ {
			c.push(t.Party, geom.Vec{Z: delta / t.Normal.Z})
		} else {
			c.push(t.Party, t.Normal.Scale(delta))
		}
		t, overlaps = c.deepest(contactCm)
		if !overlaps {
			c.floorHeightCm = max(c.floorHeightCm, c.at.Z)
			return true
		}
	}

	// The pushes contradict each other, as under a low ceiling.
	c.tracer.rollBack(mark)
	exit, found := geom.Vec{}, false
	if depth > -embeddedCm {
		exit, found = c.findExit(start)
	}
	if !found && depth > 3*skinCm {
		exit, found = c.findExitThrough(start, inwards)
	}
	c.at = start
	if found {
		c.push(firstParty, exit)
	}
	return found
}

// findExit searches widening rings for a free position that the pawn can reach without passing
// through a solid.
func (c *controller) findExit(start geom.Vec) (geom.Vec, bool) {
	const rings, directions = 8, 8
	width := c.hull.Bounds(geom.Vec{}).Max.X
	for i := range rings * directions {
		sin, cos := geom.SinCos(float64(i) * 360 / directions)
		exit := geom.Vec{X: cos, Y: sin}.Scale(float64(i/directions+1) * width / 2)
		c.at = start.Add(exit)
		if _, overlaps := c.deepest(contactCm); !overlaps && c.hasLineOfSight(start, c.at) {
			return exit, true
		}
	}
	return geom.Vec{}, false
}

// findExitThrough searches for a free position on the far side of the solid that the pawn
// overlaps. An example is a door that closes too near a wall.
func (c *controller) findExitThrough(start, inwards geom.Vec) (geom.Vec, bool) {
	const tries = 16
	width := c.hull.Bounds(geom.Vec{}).Max.Flat().Len()
	for i := 1.0; i <= tries; i++ {
		exit := inwards.Scale(i * width / 8)
		c.at = start.Add(exit)
		if _, overlaps := c.deepest(contactCm); overlaps {
			continue
		}
		if c.level == nil {
			return exit, true
		}
		if face, _ := c.floorBelow(c.at); face != noFace {
			return exit, true
		}
	}
	return geom.Vec{}, false
}
