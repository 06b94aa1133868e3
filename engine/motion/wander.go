package motion

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/rng"
)

// A wanderer veers by up to veerDeg, veersPerSecond times a second.
const (
	veerDeg        = 20
	veersPerSecond = 2
)

// Wander returns a Mover that roams an area on a slowly turning heading, and a
// place in the area for it to start. Each member of a crowd has a stream of
// its own.
func Wander(area geom.Rect, speedMps float64, seed, stream uint64) (Mover, geom.Point) {
	m := Mover{kind: wandering, area: area, speed: speedMps * 100, rng: rng.New(seed, stream)}
	start := m.Spot()
	m.headingDeg = m.rng.IntN(360)
	return m, start
}

// Wanders reports whether m came from Wander.
func (m *Mover) Wanders() bool { return m.kind == wandering }

// Spot draws another place in a wanderer's area, for when one has no room.
func (m *Mover) Spot() geom.Point {
	width, height := m.area.Min.To(m.area.Max)
	return m.area.Min.Offset(int64(m.rng.IntN(int(width)+1)), int64(m.rng.IntN(int(height)+1)))
}

// Balk tells m that its last step was stopped. A wanderer then tries another way.
func (m *Mover) Balk() {
	if m.kind == wandering {
		m.head(m.rng.IntN(360))
	}
}

func (m *Mover) wander(pos geom.Point, rate float64) geom.Point {
	m.untilVeer--
	if m.untilVeer < 0 {
		m.untilVeer = int(rate / veersPerSecond)
		m.head(m.headingDeg + m.rng.IntN(2*veerDeg+1) - veerDeg)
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
	m.vx, m.vy = way.cos*m.speed, way.sin*m.speed
}

// headings holds the sine and cosine of each whole angle from −359° to 359°.
var headings = func() (all [719]struct{ sin, cos float64 }) {
	for i := range all {
		all[i].sin, all[i].cos = geom.SinCos(float64(i - 359))
	}
	return all
}()
