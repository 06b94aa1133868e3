package motion

import "aoiviz/engine/geom"

// GoTo returns a Mover that walks to target at speedMps metres a second, and stops there.
func GoTo(target geom.Point, speedMps float64) Mover {
	return Follow([]geom.Point{target}, speedMps)
}

// Patrol returns a Mover that visits the points in order, in an endless loop. With no points, it
// stands still. The Mover keeps the slice, so the slice must not change.
func Patrol(points []geom.Point, speedMps float64) Mover {
	return Mover{kind: patrolling, path: points, speed: speedMps * 100}
}

// Follow returns a Mover that visits the points in order, and stops at the last point. The Mover
// keeps the slice, so the slice must not change.
func Follow(points []geom.Point, speedMps float64) Mover {
	return Mover{kind: going, path: points, speed: speedMps * 100}
}

// followPath moves distanceCm along the path, around corners, for at most one lap.
func (m *Mover) followPath(pos geom.Point, distanceCm float64) geom.Point {
	for range m.path {
		wholeX, wholeY := pos.To(m.path[m.nextPoint])
		dx, dy := float64(wholeX)-m.carryX, float64(wholeY)-m.carryY
		dz := 0.0
		if m.flies {
			dz = float64(m.path[m.nextPoint].Z) - float64(pos.Z) - m.carryZ
		}
		remaining := geom.Vec{X: dx, Y: dy, Z: dz}.Len()
		if remaining > distanceCm {
			return m.climb(m.advance(pos, dx*distanceCm/remaining, dy*distanceCm/remaining), dz*distanceCm/remaining)
		}
		pos, distanceCm = m.climb(pos.Offset(wholeX, wholeY), dz), distanceCm-remaining
		m.carryX, m.carryY, m.carryZ = 0, 0, 0
		m.nextPoint = (m.nextPoint + 1) % len(m.path)
		if m.kind == going && m.nextPoint == 0 {
			m.kind = standing
			break
		}
	}
	return pos
}
