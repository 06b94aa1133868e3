package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
	"aoiviz/engine/mesh"
)

// noFace is the ground beyond a level's edge.
const noFace = -1

var borderSolid = solid{Party: Party{Kind: Border}}

// ground returns the floor under the pawn's middle, were it at a position, and
// whether it may be over that. So a bridge over a forbidden river can be crossed.
func (w *walker) ground(at geom.Vec) (face int32, allowed bool) {
	middle, _ := w.hull.Inner()
	at.Z += max(middle.Z, w.stepCm+skinCm)
	hit, found := w.level.Cast(at.Add(w.body.origin), geom.Vec{Z: w.level.Bounds.Min.Z - skinCm - at.Z}, mesh.Floor)
	if !found {
		return noFace, !w.body.wary
	}
	return hit.Face, w.body.Traverse.Allow(w.level.Names(hit.Face))
}

// border returns where a move would leave the ground that the pawn may use. One
// that is off it already may go anywhere, so that it can get back.
func (w *walker) border(move geom.Vec) (touch, bool) {
	bounded := w.samples && w.level != nil && (w.body.wary || w.body.Traverse.limited())
	if !bounded || move.Len() < restCm {
		return touch{}, false
	}
	in, out := 0.0, 1+skinCm/move.Len()
	outside, allowed := w.ground(w.at.Add(move.Scale(out)))
	if allowed {
		return touch{}, false
	}
	inside, allowed := w.ground(w.at)
	if !allowed {
		return touch{}, false
	}
	for (out-in)*move.Len() > skinCm/100 {
		middle := (in + out) / 2
		if face, allowed := w.ground(w.at.Add(move.Scale(middle))); allowed {
			in, inside = middle, face
		} else {
			out, outside = middle, face
		}
	}

	normal := w.edgeAt(w.body.origin.Add(w.at).Add(move.Scale(in)), inside, outside)
	closing := -move.Dot(normal)
	if closing < 0 {
		normal, closing = normal.Scale(-1), -closing
	}
	return touch{&borderSolid, hull.Contact{Share: min(max(in-skinCm/max(closing, restCm), 0), 1), Normal: normal}}, true
}

// edgeAt returns a normal, on the ground, of whichever edge of two faces is nearest to a spot.
func (w *walker) edgeAt(spot geom.Vec, a, b int32) (normal geom.Vec) {
	nearest := math.Inf(1)
	for _, face := range [2]int32{a, b} {
		if face == noFace {
			continue
		}
		t := w.level.Triangle(face)
		for i, corner := range t {
			along := t[(i+1)%3].Sub(corner).Flat().Unit()
			if distance := math.Abs(along.Wedge(spot.Sub(corner))); distance < nearest {
				nearest, normal = distance, geom.Vec{X: -along.Y, Y: along.X}
			}
		}
	}
	return normal
}
