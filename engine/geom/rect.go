package geom

// Rect is an axis-aligned rectangle on the ground, including its edges. The Z of its corners is
// ignored.
type Rect struct{ Min, Max Point }

// Around returns the square with centre p that extends radiusCm in each direction.
func Around(p Point, radiusCm int32) Rect {
	r := int64(radiusCm)
	return Rect{Min: p.Offset(-r, -r), Max: p.Offset(r, r)}
}

// Union returns the smallest Rect that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Min: Point{X: min(r.Min.X, s.Min.X), Y: min(r.Min.Y, s.Min.Y)},
		Max: Point{X: max(r.Max.X, s.Max.X), Y: max(r.Max.Y, s.Max.Y)},
	}
}

// Centre returns the centre of r.
func (r Rect) Centre() Point {
	width, height := r.Min.To(r.Max)
	return r.Min.Offset(width/2, height/2)
}
