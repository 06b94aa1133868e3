package motion

import "aoiviz/engine/geom"

// GoTo returns a Mover that walks to target, in metres a second, and stops.
func GoTo(target geom.Point, speedMps float64) Mover {
	return Mover{kind: going, path: []geom.Point{target}, speed: speedMps * 100}
}

// Patrol returns a Mover that visits the points in turn, for ever; with none it stands
// still. It keeps the slice, which must not change.
func Patrol(points []geom.Point, speedMps float64) Mover {
	return Mover{kind: patrolling, path: points, speed: speedMps * 100}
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
