package solver

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
)

// pawnToWorld has the last word: it walks each pawn's move over the floor and
// along the walls.
func pawnToWorld(in *inputs, t task, back buffer.Span[move]) {
	w := t.walker
	for i := t.first; i < t.last; i++ {
		b, m := in.bodies[t.kind].At(i), in.moves[t.kind].At(i)
		probe := t.probe.of(&b)
		if b.Cheats[NoWorld] {
			continue
		}
		w.barring = in.blocksNear(w.barring, &b, m.by)
		if len(w.barring) == 0 && probe == nil && in.inTheOpen(&b, &m) {
			m.by.Z = 0
		} else {
			w.begin(in, &b, m.stance, probe)
			m = w.cross(m)
		}
		back.Set(i, m)
	}
}

// inTheOpen reports whether a pawn walks the bare plane with no wall in reach,
// which is most of them in most scenes.
func (in *inputs) inTheOpen(b *body, m *move) bool {
	if in.level != nil || !m.standing || m.ride != 0 || b.at.Z != 0 || m.by.Z > 0 {
		return false
	}
	var box geom.Box
	b.cover(&box, m.by)
	box.Min, box.Max = box.Min.Sub(skin), box.Max.Add(skin)
	open := true
	in.fences.near(&box, func(int32) { open = false })
	return open
}

// bottomCm is where a pawn that has left the level stops falling.
func (in *inputs) bottomCm() float64 { return in.level.Bounds.Min.Z - depthCm }

// cross takes the pawn through one tick's move, and returns what came of it.
func (w *walker) cross(m move) move {
	w.samples = true
	if w.level == nil {
		w.addPlane(Ground, 0)
	}
	wish := m.by.Flat()
	if wish.Len() < restCm {
		w.free(embeddedCm) // one that only touches stays put
	} else {
		w.free(limitCm - restCm)
	}
	if w.at.Sub(w.body.at).Flat().Len() > 2*skinCm {
		wish = geom.Vec{} // getting out was its move
	}
	// Blocks still bar the way, or else a wall or a pawn could turn it into one.
	for _, i := range w.barring {
		k := w.blocks.At(i)
		rides, rode := i+1 == m.ride, i+1 == w.body.ride
		movedBy := k.moving() && (m.shoved || rode) // so the block's own job has dealt with it
		if !rides && !movedBy {
			w.addBlock(i)
		}
	}
	w.trail = append(w.trail, w.pose)
	if height := w.at.Z + m.by.Z; m.ride != 0 {
		w.shift(m.by.Z)
		w.addPlane(elsewhere, min(height, w.at.Z))
	} else if m.by.Z > 0 {
		w.shift(m.by.Z)
	}

	w.walk(wish)
	if !w.standing && m.by.Z < 0 {
		w.fall(m.by.Z)
	}
	w.keepInSight()

	if w.level != nil && w.at.Z < w.bottomCm() {
		w.at.Z = w.bottomCm() - restCm
	}
	if !w.standing || w.on.Kind != elsewhere {
		m.stance = stance{footingCm: w.footingCm, standing: w.standing}
	}
	if w.standing && w.on.Kind == OtherBlock {
		m.ride = int32(w.on.Index) + 1
	}
	m.by = w.at.Sub(w.body.at)
	if m.by.Len() < restCm {
		m.by = geom.Vec{}
	}
	return m
}

// keepInSight cuts a long move short where it bends out of sight of its start.
// Clients see only the two ends, and would draw the line between them through a wall.
func (w *walker) keepInSight() {
	start := w.trail[0].at
	if _, radius := w.hull.Inner(); w.at.Sub(start).Len() < radius {
		return
	}
	for _, earlier := range slices.Backward(w.trail) {
		if w.clear(start, w.at) {
			return
		}
		w.pose = earlier
	}
}

// clear reports whether the pawn's middle could go straight from one position to
// another, as they will be rounded; or else over a step, at the height of the higher.
func (w *walker) clear(from, to geom.Vec) bool {
	middle, _ := w.body.hull.Inner()
	line := geom.Ray{From: w.body.origin.Add(rounded(from)).Point(), Run: rounded(to).Sub(rounded(from))}
	if w.fences.cross(line.From.Vec(), line.Run) {
		return false
	}
	start := line.From.Vec().Add(middle)
	if w.level == nil || !w.level.Stops(start, line.Run) {
		return true
	}
	if line.Run.Z < 0 {
		start, line.Run = start.Add(line.Run), line.Run.Scale(-1)
	}
	up := geom.Vec{Z: line.Run.Z}
	return !w.level.Stops(start, up) && !w.level.Stops(start.Add(up), line.Run.Flat())
}
