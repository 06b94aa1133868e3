package geom

// Point is a position in centimetres.
type Point struct{ X, Y, Z int32 }

// Offset returns p moved horizontally, clamped to ±LimitCm.
func (p Point) Offset(dxCm, dyCm int64) Point {
	p.X = int32(min(max(int64(p.X)+dxCm, -LimitCm), LimitCm))
	p.Y = int32(min(max(int64(p.Y)+dyCm, -LimitCm), LimitCm))
	return p
}

// To returns the horizontal offset from p to q.
func (p Point) To(q Point) (dxCm, dyCm int64) {
	return int64(q.X) - int64(p.X), int64(q.Y) - int64(p.Y)
}
