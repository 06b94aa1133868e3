// Package motion turns what an entity wants (to walk, go somewhere, patrol or
// wander) into a move for each tick. It knows nothing of obstacles.
package motion

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/dice"
)

type kind uint8

const (
	standing kind = iota
	walking
	going
	patrolling
	wandering
)

// A wanderer veers by up to veerDeg, veersPerSecond times a second.
const (
	veerDeg        = 20
	veersPerSecond = 2
)

// Mover is one entity's intent and how far along it is. The zero Mover stands
// still. A copy carries on from the same point.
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
	dice       dice.Dice
	headingDeg int
	untilVeer  int // ticks
}

// Walk returns a Mover that keeps a velocity, in metres a second.
func Walk(vx, vy float64) Mover {
	return Mover{kind: walking, vx: vx * 100, vy: vy * 100}
}

// Flying returns m for something that no floor holds, such as a lift: it climbs
// at vz metres a second, or to the heights of its path.
func (m Mover) Flying(vz float64) Mover {
	m.flies, m.vz = true, vz*100
	return m
}

// GoTo returns a Mover that walks to target, in metres a second, and stops.
func GoTo(target geom.Point, speed float64) Mover {
	return Mover{kind: going, path: []geom.Point{target}, speed: speed * 100}
}

// Patrol returns a Mover that visits the points in turn, for ever. There must
// be at least one.
func Patrol(points []geom.Point, speed float64) Mover {
	return Mover{kind: patrolling, path: points, speed: speed * 100}
}

// Wander returns a Mover that roams an area on a slowly turning heading, and a
// place in the area for it to start. Each member of a crowd has a stream of
// its own.
func Wander(area geom.Rect, speed float64, seed, stream uint64) (Mover, geom.Point) {
	m := Mover{kind: wandering, area: area, speed: speed * 100, dice: dice.New(seed, stream)}
	start := m.Spot()
	m.headingDeg = m.dice.Below(360)
	return m, start
}

// Wanders reports whether m came from Wander.
func (m *Mover) Wanders() bool { return m.kind == wandering }

// Spot draws another place in a wanderer's area, for when one has no room.
func (m *Mover) Spot() geom.Point {
	width, height := m.area.Min.To(m.area.Max)
	return m.area.Min.Offset(int64(m.dice.Below(int(width)+1)), int64(m.dice.Below(int(height)+1)))
}

// Balk tells m that its last step was stopped. A wanderer then tries another way.
func (m *Mover) Balk() {
	if m.kind == wandering {
		m.head(m.dice.Below(360))
	}
}

// Step returns where an entity at pos is one tick later, at rate ticks a second.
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

// follow spends strideCm along the path, round corners, for at most one lap.
func (m *Mover) follow(pos geom.Point, strideCm float64) geom.Point {
	for range m.path {
		wholeX, wholeY := pos.To(m.path[m.leg])
		dx, dy := float64(wholeX)-m.carryX, float64(wholeY)-m.carryY
		dz := 0.0
		if m.flies {
			dz = float64(m.path[m.leg].Z) - float64(pos.Z) - m.carryZ
		}
		left := geom.Vec{X: dx, Y: dy, Z: dz}.Len()
		if left > strideCm {
			return m.climb(m.advance(pos, dx*strideCm/left, dy*strideCm/left), dz*strideCm/left)
		}
		pos, strideCm = m.climb(pos.Offset(wholeX, wholeY), dz), strideCm-left
		m.carryX, m.carryY, m.carryZ = 0, 0, 0
		m.leg = (m.leg + 1) % len(m.path)
		if m.kind == going {
			m.kind = standing
		}
	}
	return pos
}

func (m *Mover) wander(pos geom.Point, rate float64) geom.Point {
	m.untilVeer--
	if m.untilVeer < 0 {
		m.untilVeer = int(rate / veersPerSecond)
		m.head(m.headingDeg + m.dice.Below(2*veerDeg+1) - veerDeg)
	}
	if pos.X <= m.area.Min.X && m.vx < 0 || pos.X >= m.area.Max.X && m.vx > 0 {
		m.head(180 - m.headingDeg)
	}
	if pos.Y <= m.area.Min.Y && m.vy < 0 || pos.Y >= m.area.Max.Y && m.vy > 0 {
		m.head(-m.headingDeg)
	}
	next := m.advance(pos, m.vx/rate, m.vy/rate)

	// One that was put outside the area walks back instead of snapping to it.
	next.X = min(max(next.X, min(m.area.Min.X, pos.X)), max(m.area.Max.X, pos.X))
	next.Y = min(max(next.Y, min(m.area.Min.Y, pos.Y)), max(m.area.Max.Y, pos.Y))
	return next
}

func (m *Mover) head(degrees int) {
	m.headingDeg = degrees % 360
	way := &headings[m.headingDeg+359]
	m.vx, m.vy = way[1]*m.speed, way[0]*m.speed
}

// headings holds the sine and cosine of each whole angle from −359° to 359°.
var headings = func() (all [719][2]float64) {
	for i := range all {
		all[i][0], all[i][1] = geom.SinCos(float64(i - 359))
	}
	return all
}()
