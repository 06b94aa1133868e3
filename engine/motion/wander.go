package motion

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/rng"
)

// A wanderer turns by a random angle of up to maxTurnDeg, turnsPerSecond times a second.
const (
	maxTurnDeg     = 20
	turnsPerSecond = 2
)

// Wander returns a Mover that walks randomly in an area, turning gradually, and a start position
// in that area. Give each member of a crowd a different stream, so that their random numbers are
// independent.
func Wander(area geom.Rect, speedMps float64, seed, stream uint64) (Mover, geom.Point) {
	m := Mover{kind: wandering, area: area, speed: speedMps * 100, rng: rng.New(seed, stream)}
	start := m.Spot()
	m.headingDeg = int16(m.rng.IntN(360))
	return m, start
}

// Wanders reports whether m came from Wander.
func (m *Mover) Wanders() bool { return m.kind == wandering }

// Spot returns another random position in a wanderer's area. Use it if there is no room at the
// start position.
func (m *Mover) Spot() geom.Point {
	width, height := m.area.Min.To(m.area.Max)
	return m.area.Min.Offset(int64(m.rng.IntN(int(width)+1)), int64(m.rng.IntN(int(height)+1)))
}

// Balk tells m that its last step was blocked. A wanderer then picks a new random heading.
func (m *Mover) Balk() {
	if m.kind == wandering {
		m.setHeading(m.rng.IntN(360))
	}
}

func (m *Mover) wander(pos geom.Point, rate float64) geom.Point {
	m.untilTurn--
	if m.untilTurn < 0 {
		m.untilTurn = int32(min(rate/turnsPerSecond, math.MaxInt32))
		m.setHeading(int(m.headingDeg) + m.rng.IntN(2*maxTurnDeg+1) - maxTurnDeg)
	}
	if pos.X <= m.area.Min.X && m.vx < 0 || pos.X >= m.area.Max.X && m.vx > 0 {
		m.setHeading(180 - int(m.headingDeg))
	}
	if pos.Y <= m.area.Min.Y && m.vy < 0 || pos.Y >= m.area.Max.Y && m.vy > 0 {
		m.setHeading(-int(m.headingDeg))
	}
	next := m.advance(pos, m.vx/rate, m.vy/rate)

	// A wanderer that was put outside the area walks back, and does not jump to the area's edge.
	next.X = min(max(next.X, min(m.area.Min.X, pos.X)), max(m.area.Max.X, pos.X))
	next.Y = min(max(next.Y, min(m.area.Min.Y, pos.Y)), max(m.area.Max.Y, pos.Y))
	return next
}

func (m *Mover) setHeading(degrees int) {
	m.headingDeg = int16(degrees % 360)
	direction := &headings[m.headingDeg+359]
	m.vx, m.vy = direction.cos*m.speed, direction.sin*m.speed
}

// headings holds the sine and cosine of each whole angle from −359° to 359°.
var headings = func() (all [719]struct{ sin, cos float64 }) {
	for i := range all {
		all[i].sin, all[i].cos = geom.SinCos(float64(i - 359))
	}
	return all
}()
