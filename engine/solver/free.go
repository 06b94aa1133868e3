package solver

import (
	"aoiviz/engine/geom"
)

// embeddedCm is the gap below which a pawn is in something, and not just against it.
const embeddedCm = -0.1

// free pushes the pawn out of the world, if some gap is below limit. It reports
// false, and leaves the pawn where it was, if there is no room nearby.
func (w *walker) free(limit float64) bool {
	const tries = 12
	start, marked := w.at, w.probe.mark()
	first, caught := w.deepest(limit)
	if !caught {
		return true
	}
	culprit, depth, inwards := first.Party, -first.Gap, first.Normal.Flat().Unit().Scale(-1)
	for i, t := 0, first; i < tries; i++ {
		if by := skinCm - t.Gap; t.Normal.Z >= w.flatness {
			w.push(t.Party, geom.Vec{Z: by / t.Normal.Z})
		} else {
			w.push(t.Party, t.Normal.Scale(by))
		}
		t, caught = w.deepest(limitCm)
		if !caught {
			w.footingCm = max(w.footingCm, w.at.Z)
			return true
		}
	}

	// The pushes contradict each other, as under a low ceiling.
	w.probe.forget(marked)
	way, found := geom.Vec{}, false
	if depth > -embeddedCm {
		way, found = w.wayOut(start)
	}
	if !found && depth > 3*skinCm {
		way, found = w.wayThrough(start, inwards)
	}
	w.at = start
	if found {
		w.push(culprit, way)
	}
	return found
}

// wayOut looks for room in widening rings, without going through anything.
func (w *walker) wayOut(start geom.Vec) (geom.Vec, bool) {
	const rings, directions = 8, 8
	width := w.hull.Bounds(geom.Vec{}).Max.X
	for i := range rings * directions {
		sin, cos := geom.SinCos(float64(i) * 360 / directions)
		way := geom.Vec{X: cos, Y: sin}.Scale(float64(i/directions+1) * width / 2)
		w.at = start.Add(way)
		if _, caught := w.deepest(limitCm); !caught && w.clear(start, w.at) {
			return way, true
		}
	}
	return geom.Vec{}, false
}

// wayThrough looks for room on the far side of what the pawn is in, as when a
// door shuts too near a wall.
func (w *walker) wayThrough(start, inwards geom.Vec) (geom.Vec, bool) {
	const tries = 16
	width := w.hull.Bounds(geom.Vec{}).Max.Flat().Len()
	for i := 1.0; i <= tries; i++ {
		way := inwards.Scale(i * width / 8)
		w.at = start.Add(way)
		if _, caught := w.deepest(limitCm); caught {
			continue
		}
		if w.level == nil {
			return way, true
		}
		if face, _ := w.ground(w.at); face != noFace {
			return way, true
		}
	}
	return geom.Vec{}, false
}
