// Package motion turns what an entity wants (to walk, go somewhere, patrol or
// wander) into a move for each tick. It knows nothing of obstacles.
//
// Positions are centimetres, and speeds are metres a second.
package motion

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/rng"
)

type kind uint8

const (
	standing kind = iota
	walking
	going
	patrolling
	wandering
)

// Mover holds how one entity intends to move, and its progress. The zero Mover stands still. A
// copy continues independently from the same point. A Mover is not safe for concurrent use.
type Mover struct {
	kind       kind
	flies      bool  // the Mover also changes Z
	headingDeg int16 // of a wanderer
	untilTurn  int32 // ticks

	vx, vy         float64 // cm/s
	carryX, carryY float64 // the rounding remainder of earlier moves
	speed          float64 // cm/s

	area geom.Rect
	rng  rng.SplitMix64

	vz, carryZ float64

	path      []geom.Point // immutable, so copies share it
	nextPoint int
}

// Walk returns a Mover with a constant velocity, in metres a second.
func Walk(vxMps, vyMps float64) Mover {
	return Mover{kind: walking, vx: vxMps * 100, vy: vyMps * 100}
}

// Flying returns a copy of m that also moves vertically, for an object that does not stand on a
// floor, such as a lift. A Mover from Walk rises at vzMps metres a second. A Mover with a path
// moves to the heights of the path's points.
func (m Mover) Flying(vzMps float64) Mover {
	m.flies, m.vz = true, vzMps*100
	return m
}

// Step returns where an entity at pos is one tick later. The rate is in ticks a second, and must
// be above 0. The fraction of a centimetre that rounding removes is added to the next Step.
func (m *Mover) Step(pos geom.Point, rate float64) geom.Point {
	switch m.kind {
	case standing:
	case walking:
		return m.climb(m.advance(pos, m.vx/rate, m.vy/rate), m.vz/rate)
	case going, patrolling:
		return m.followPath(pos, m.speed/rate)
	case wandering:
		return m.wander(pos, rate)
	}
	return pos
}

func (m *Mover) advance(pos geom.Point, dx, dy float64) geom.Point {
	const maxCm = 2 * geom.LimitCm
	dx, dy = dx+m.carryX, dy+m.carryY
	if math.Abs(dx)+math.Abs(dy) > maxCm {
		dx, dy = min(max(dx, -maxCm), maxCm), min(max(dy, -maxCm), maxCm)
	}
	wholeX, wholeY := branchless.Round(dx), branchless.Round(dy)
	m.carryX, m.carryY = dx-float64(wholeX), dy-float64(wholeY)
	return pos.Offset(wholeX, wholeY)
}

func (m *Mover) climb(pos geom.Point, dz float64) geom.Point {
	if m.flies {
		exact := float64(pos.Z) + m.carryZ + dz
		pos.Z = geom.Vec{Z: exact}.Point().Z
		m.carryZ = min(max(exact-float64(pos.Z), -1), 1)
	}
	return pos
}
