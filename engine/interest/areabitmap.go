package interest

import (
	"math/bits"

	"aoiviz/engine/geom"
)

// areaBitmap is a coarse grid with one bit for each cell, set near the obstacles that changed on this tick. Most
// observers are far from any change, and can learn that with one read. Coordinates wrap around
// at the edges of the grid, so a query can give a false positive but never a false negative.
type areaBitmap struct {
	rows     [bitmapSide][bitmapSide / 64]uint64
	shift    int // a cell is 1<<shift centimetres wide
	nonEmpty bool
}

const bitmapSide = 128

// reset clears the bitmap, and chooses a cell size that suits marks of about radiusCm.
func (d *areaBitmap) reset(radiusCm int64) {
	if d.nonEmpty {
		*d = areaBitmap{}
	}
	d.shift = bits.Len64(uint64(radiusCm / 4))
}

// mark sets every cell that is within marginCm of r.
func (d *areaBitmap) mark(r geom.Rect, marginCm int64) {
	d.nonEmpty = true
	span := func(low, high int32) (first, last int64) {
		first = (int64(low) - marginCm) >> d.shift
		return first, min((int64(high)+marginCm)>>d.shift, first+bitmapSide-1)
	}
	var row [bitmapSide / 64]uint64
	for x, last := span(r.Min.X, r.Max.X); x <= last; x++ {
		row[x&(bitmapSide-1)/64] |= 1 << (x & 63)
	}
	for y, last := span(r.Min.Y, r.Max.Y); y <= last; y++ {
		for i, word := range row {
			d.rows[y&(bitmapSide-1)][i] |= word
		}
	}
}

// contains reports whether an entity is in a marked cell.
func (d *areaBitmap) contains(p *packedEntity) bool {
	x := p.X >> d.shift
	return d.rows[p.Y>>d.shift&(bitmapSide-1)][x&(bitmapSide-1)/64]>>(x&63)&1 != 0
}
