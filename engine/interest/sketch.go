package interest

import (
	"math/bits"

	"aoiviz/engine/geom"
)

// sketch marks roughly where something has happened, so that the many players far
// from it can tell with one read. It wraps round, and so errs only towards yes.
type sketch struct {
	rows  [sketchSide][sketchSide / 64]uint64
	shift int // a cell is 1<<shift centimetres
	dirty bool
}

const sketchSide = 128

// reset sizes the cells for marks of about a radius.
func (s *sketch) reset(radiusCm int64) {
	if s.dirty {
		*s = sketch{}
	}
	s.shift = bits.Len64(uint64(radiusCm / 4))
}

func (s *sketch) mark(r geom.Rect, marginCm int64) {
	s.dirty = true
	span := func(low, high int32) (first, last int64) {
		first = (int64(low) - marginCm) >> s.shift
		return first, min((int64(high)+marginCm)>>s.shift, first+sketchSide-1)
	}
	var row [sketchSide / 64]uint64
	for x, last := span(r.Min.X, r.Max.X); x <= last; x++ {
		row[x&(sketchSide-1)/64] |= 1 << (x & 63)
	}
	for y, last := span(r.Min.Y, r.Max.Y); y <= last; y++ {
		for i, word := range row {
			s.rows[y&(sketchSide-1)][i] |= word
		}
	}
}

func (s *sketch) has(at *spot) bool {
	x := at.x >> s.shift
	return s.rows[at.y>>s.shift&(sketchSide-1)][x&(sketchSide-1)/64]>>(x&63)&1 != 0
}
