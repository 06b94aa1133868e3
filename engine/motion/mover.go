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

// Mover is one entity's intent and how far along it is. The zero Mover stands
// still. A copy carries on from the same point. It is for one goroutine at a time.
type Mover struct {
	kind           kind
	vx, vy         float64 // cm/s
	carryX, carryY float64 // the part of earlier moves that was below a centimetre
	speed          float64 // cm/s

	flies      bool // heights count too
	vz, carryZ float64

	path []geom.Point // never written, so copies share it
	leg  int

	area       geom.Rect
	rng        rng.SplitMix64
	headingDeg int
	untilVeer  int // ticks
}

// Walk returns a Mover that keeps a velocity, in metres a second.
func Walk(vxMps, vyMps float64) Mover {
	return Mover{kind: walking, vx: vxMps * 100, vy: vyMps * 100}
}

// Flying returns m for something that no floor holds, such as a lift: it climbs
// at vzMps metres a second, or to the heights of its path.
func (m Mover) Flying(vzMps float64) Mover {
	m.flies, m.vz = true, vzMps*100
	return m
}

// Step returns where an entity at pos is one tick later. The rate is in ticks a second,
// and must be above 0. What is left of a move below a centimetre is kept for the next.
func (m *Mover) Step(pos geom.Point, rate float64) geom.Point {
	switch m.kind {
	case standing:
	case walking:
		return m.climb(m.advance(pos, m.vx/rate, m.vy/rate), m.vz/rate)
	case going, patrolling:
		return m.follow(pos, m.speed/rate)
	case wandering:
		return m.wander(pos, rate)
	}
	return pos
}

func (m *Mover) advance(pos geom.Point, dx, dy float64) geom.Point {
	const most = 2 * geom.LimitCm
	dx, dy = dx+m.carryX, dy+m.carryY
	if math.Abs(dx)+math.Abs(dy) > most {
		dx, dy = min(max(dx, -most), most), min(max(dy, -most), most)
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
