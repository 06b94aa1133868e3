package broad

import "aoiviz/engine/geom"

// corner is a point in whole centimetres, with X in the low half and Y in the high half. One
// subtraction then compares both coordinates (SIMD within a register).
type corner int64

func cornerAt(v geom.Vec) corner { return corner(whole(v.Y)<<32 + whole(v.X)) }

// whole rounds towards zero. If it puts two lengths in an order, the exact lengths have that order.
func whole(cm float64) int64 {
	const far = 1<<30 - 1 // so that differences fit in an int32
	return min(max(int64(cm), -far), far)
}

func (c corner) x() int { return int(int32(c)) }
func (c corner) y() int { return int((c + 1<<31) >> 32) }

// rect is a box seen from above. If two boxes touch, their rects touch too.
type rect struct {
	min, max corner
	space    uint32
	item     int32 // the box's number
}

// interval is a box seen along Z.
type interval struct{ low, high int32 }

func (r *rect) set(item int32, b *geom.Box, space uint32) {
	r.min, r.max, r.space, r.item = cornerAt(b.Min), cornerAt(b.Max), space, item
}

func (r *rect) sideCm() int {
	size := r.max - r.min
	return max(size.x(), size.y())
}

// overlap returns 1 if two rects touch and 0 if they do not, whatever their spaces. It has no
// branch for the CPU to mispredict.
func (r *rect) overlap(other *rect) uint64 {
	const signs = 1<<63 | 1<<31
	if uint64((r.max-other.min)|(other.max-r.min))&signs == 0 {
		return 1
	}
	return 0
}
