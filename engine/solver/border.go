package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// noFace stands for the missing floor beyond the edge of a level.
const noFace = -1

var borderSolid = solid{Party: Party{Kind: Border}}

// floorBelow returns the floor face under the pawn's centre at a position, and whether the pawn
// may be there. Only the nearest floor counts, so a pawn can cross a bridge over a forbidden
// river.
func (c *controller) floorBelow(at geom.Vec) (face int32, allowed bool) {
	middle, _ := c.hull.InnerSphere()
	at.Z += max(middle.Z, c.stepCm+skinCm)
	hit, found := c.level.Cast(at.Add(c.body.origin()), geom.Vec{Z: c.level.Bounds.Min.Z - skinCm - at.Z}, mesh.Floor)
	if !found {
		return noFace, !c.body.wary
	}
	return hit.Face, c.body.Traverse.Allow(c.level.Names(hit.Face))
}

// sweepBorder finds, by bisection, where a move would leave the floor that the pawn may use. A
// pawn that is already on a forbidden floor may move anywhere, so that it can get back.
func (c *controller) sweepBorder(move geom.Vec) (solidContact, bool) {
	bounded := c.loadsGeometry && c.level != nil && (c.body.wary || c.body.Traverse.limited())
	if !bounded || move.Len() < minMoveCm {
		return solidContact{}, false
	}
	in, out := 0.0, 1+skinCm/move.Len()
	outside, allowed := c.floorBelow(c.at.Add(move.Scale(out)))
	if allowed {
		return solidContact{}, false
	}
	inside, allowed := c.floorBelow(c.at)
	if !allowed {
		return solidContact{}, false
	}
	for (out-in)*move.Len() > skinCm/100 {
		middle := (in + out) / 2
		if face, allowed := c.floorBelow(c.at.Add(move.Scale(middle))); allowed {
			in, inside = middle, face
		} else {
			out, outside = middle, face
		}
	}

	normal := c.nearestEdgeNormal(c.body.origin().Add(c.at).Add(move.Scale(in)), inside, outside)
	closing := -move.Dot(normal)
	if closing < 0 {
		normal, closing = normal.Scale(-1), -closing
	}
	return solidContact{&borderSolid, hull.Contact{Fraction: min(max(in-skinCm/max(closing, minMoveCm), 0), 1), Normal: normal}}, true
}

// nearestEdgeNormal finds the edge of faces a and b that is nearest to a spot, and returns its
// horizontal normal.
func (c *controller) nearestEdgeNormal(spot geom.Vec, a, b int32) (normal geom.Vec) {
	nearest := math.Inf(1)
	for _, face := range [2]int32{a, b} {
		if face == noFace {
			continue
		}
		t := c.level.Triangle(face)
		for i, corner := range t {
			along := t[(i+1)%3].Sub(corner).Flat().Unit()
			if distance := math.Abs(along.Wedge(spot.Sub(corner))); distance < nearest {
				nearest, normal = distance, geom.Vec{X: -along.Y, Y: along.X}
			}
		}
	}
	return normal
}
