package geom

// Point is a position in centimetres.
type Point struct{ X, Y, Z int32 }

// Offset moves p along the ground, stopping at the world's limit.
func (p Point) Offset(dxCm, dyCm int64) Point {
	p.X = int32(min(max(int64(p.X)+dxCm, -LimitCm), LimitCm))
	p.Y = int32(min(max(int64(p.Y)+dyCm, -LimitCm), LimitCm))
	return p
}

// To returns the ground offset from p to q.
func (p Point) To(q Point) (dxCm, dyCm int64) {
	return int64(q.X) - int64(p.X), int64(q.Y) - int64(p.Y)
}
