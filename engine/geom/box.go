package geom

// Box is an axis-aligned bounding box. Its faces are part of it.
type Box struct{ Min, Max Vec }

// With returns the smallest Box that holds b and a point.
func (b Box) With(v Vec) Box { return b.Union(Box{v, v}) }

// Union returns the smallest Box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Grown returns b with each face moved outwards by the matching component of by.
func (b Box) Grown(by Vec) Box { return Box{b.Min.Sub(by), b.Max.Add(by)} }

// Swept returns the smallest Box that holds b during the whole of a move.
func (b Box) Swept(move Vec) Box {
	back, forth := move.Parts()
	return Box{b.Min.Add(back), b.Max.Add(forth)}
}

// Centre returns the centre of b.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Touches reports whether b and c have a point in common.
func (b *Box) Touches(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}
