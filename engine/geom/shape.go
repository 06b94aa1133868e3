package geom

// ShapeKind says which of a Shape's fields apply.
type ShapeKind uint8

// The kinds of shape. An entity with NoShape is a point.
const (
	NoShape ShapeKind = iota
	Capsule
	Cube
	Sphere
)

func (k ShapeKind) String() string {
	return [...]string{"point", "capsule", "cube", "sphere"}[k]
}

// Shape is an upright solid whose position is the centre of its base. Its lengths must
// not be negative, and a Capsule is at least as tall as it is wide. The zero Shape is a point.
type Shape struct {
	Kind     ShapeKind
	RadiusCm int32    // Capsule and Sphere
	HeightCm int32    // Capsule, caps included
	SizeCm   [3]int32 // Cube: full edge lengths
	YawDeg   float64  // Cube: anticlockwise, seen from above
}

// TopCm returns the height of the shape's top above its base.
func (s Shape) TopCm() int32 {
	return [...]int32{Capsule: s.HeightCm, Cube: s.SizeCm[2], Sphere: 2 * s.RadiusCm}[s.Kind]
}
