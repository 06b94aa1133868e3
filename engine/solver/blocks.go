package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/buffer"
	"aoiviz/engine/internal/hull"
)

// pawnToBlock lets the blocks of one shape carry and shove each pawn, and then
// walks it among them.
func pawnToBlock(in *inputs, t task, back buffer.Span[move]) {
	w := t.walker
	for own, at := range t.pairs.each {
		b, m := in.bodies[t.kind].At(own), in.moves[t.kind].At(own)
		w.begin(in, &b, m.stance, t.probe.of(&b))
		rides := false
		for i := at.first; i < at.last; i++ {
			k, s := w.addBlock(t.pairs.At(i).other)
			if int(b.ride) == s.Index+1 {
				by := k.drag(w.at)
				w.push(s.Party, by)
				w.footingCm, rides = w.footingCm+by.Z, true
			} else if k.moving() {
				shoved := w.shove(&k, s)
				m.shoved = m.shoved || shoved
			}
		}
		w.squeezeOut()
		if w.standing && !rides {
			w.addPlane(elsewhere, w.at.Z) // this job cannot see what it stands on
		}

		w.walk(m.by.Flat())
		if !w.standing && m.by.Z < 0 {
			w.fall(m.by.Z)
		}
		switch by := w.at.Sub(b.at); {
		case w.standing && w.on.Kind == OtherBlock:
			m.by, m.stance = by, w.stance
			m.ride = int32(w.on.Index) + 1
		case w.standing && w.on.Kind == elsewhere:
			m.by.X, m.by.Y = by.X, by.Y
		default:
			m.by = by
		}
		back.Set(own, m)
	}
}

// addBlock makes a block one of the solids at hand.
func (w *walker) addBlock(i int32) (block, *solid) {
	k := w.blocks.At(i)
	k.at = k.at.Sub(w.body.origin)
	w.solids = append(w.solids, solid{Party: Party{OtherBlock, int(i)}, hull: k.hull, at: k.at, bounds: k.hull.Bounds(k.at)})
	return k, &w.solids[len(w.solids)-1]
}

// shove moves the pawn ahead of a block that has run or swung into it, however fast.
func (w *walker) shove(k *block, s *solid) bool {
	run := k.drag(w.at).Scale(-1)
	start := w.at.Sub(run)
	c, hits := hull.Sweep(run, limitCm, func(so geom.Vec) (float64, geom.Vec) { return w.gap(s, start.Add(so)) })
	if !hits {
		return false
	}
	depth := skinCm - max(c.Gap, limitCm) - float64(run.Dot(c.Normal)*(1-c.Share))
	if c.Normal.Z >= w.flatness {
		w.push(s.Party, geom.Vec{Z: depth / c.Normal.Z})
		w.footingCm = w.at.Z
	} else {
		w.push(s.Party, c.Normal.Flat().Scale(depth))
	}
	return true
}

// squeezeOut gets the pawn out of the blocks that it is in: sideways, unless it is
// no more than a step from the top. Between two it may not succeed.
func (w *walker) squeezeOut() {
	const tries = 4
	for range tries {
		t, found := w.deepest(embeddedCm)
		if !found {
			return
		}
		if depth := skinCm - t.Gap; t.Normal.Z >= w.flatness && depth <= w.stepCm+skinCm {
			w.push(t.Party, geom.Vec{Z: depth / t.Normal.Z})
		} else if gap, normal := w.hull.Aside(&t.hull, w.at.Sub(t.at)); !math.IsInf(gap, 1) {
			// A ceiling that has just touched it must not throw it across the room.
			w.push(t.Party, normal.Scale(min(skinCm-gap, 2*depth)))
			if skinCm-gap > 2*depth {
				return
			}
		}
	}
}
