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
			other := t.pairs.At(i).other
			k := in.blocks.At(other)
			k.at = k.at.Sub(b.origin)
			w.solids = append(w.solids, solid{Party: Party{OtherBlock, int(other)}, hull: k.hull, at: k.at, bounds: k.hull.Bounds(k.at)})
			if b.ride == other+1 {
				w.carry(&k, w.solids[len(w.solids)-1].Party)
				rides = true
			} else {
				w.shove(&k, &w.solids[len(w.solids)-1])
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
			m = move{by, w.stance}
			m.ride = int32(w.on.Index) + 1
		case w.standing && w.on.Kind == elsewhere:
			m.by.X, m.by.Y = by.X, by.Y
		default:
			m.by = by
		}
		back.Set(own, m)
	}
}

// carry moves the pawn with the block that it stands on.
func (w *walker) carry(k *block, party Party) {
	by := k.moved
	if k.turnedDeg != 0 {
		arm := w.at.Sub(k.at.Sub(k.moved))
		by = by.Add(arm.Turned(geom.SinCos(k.turnedDeg)).Sub(arm))
	}
	w.footingCm += by.Z
	w.push(party, by)
}

// shove moves the pawn ahead of a block that has run into it, however fast.
func (w *walker) shove(k *block, s *solid) {
	start, run := w.at.Add(k.moved), k.moved.Scale(-1)
	c, hits := hull.Sweep(run, limitCm, func(so geom.Vec) (float64, geom.Vec) { return w.gap(s, start.Add(so)) })
	if !hits {
		return
	}
	depth := skinCm - max(c.Gap, limitCm) - float64(run.Dot(c.Normal)*(1-c.Share))
	if c.Normal.Z >= w.flatness {
		w.push(s.Party, geom.Vec{Z: depth / c.Normal.Z})
		w.footingCm = w.at.Z
	} else {
		w.push(s.Party, c.Normal.Flat().Scale(depth))
	}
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
			w.push(t.Party, normal.Scale(skinCm-gap))
		}
	}
}
