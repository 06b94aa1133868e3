package display

import (
	"image"
	"image/color"
	"math"
)

// Shape is the outline of a Mark.
type Shape uint8

// The shapes.
const (
	Round Shape = iota
	Diamond
	Square
	Bar // a vertical bar
	Up  // Up, Down, Left and Right are triangles
	Down
	Left
	Right
)

// FillStyle says how much of a Mark is filled.
type FillStyle uint8

// The fill styles.
const (
	Filled FillStyle = iota
	Hollow
	Half
)

// Mark is a small symbol. It is painted as a sprite, which is fast enough for tens of
// thousands of marks.
type Mark struct {
	Shape  Shape
	Style  FillStyle
	Radius float64
}

// Mark draws m centred on at.
func (l *List) Mark(m Mark, at Vec, c color.NRGBA) {
	if !l.clip.Inset(-2 * m.Radius).Contains(at) {
		return
	}
	mask := l.marks[m]
	if mask == nil {
		mask = m.mask(l.scale)
		l.marks[m] = mask
	}
	l.sprite(mask, l.pixel(at), c)
}

func (m Mark) mask(scale float64) *image.Alpha {
	radius := m.Radius * scale
	stroke := min(1.4*scale, radius/2)
	reach := int(math.Ceil(radius*1.3)) + 1
	mask := image.NewAlpha(image.Rect(-reach, -reach, reach, reach))
	coverage := func(distance float64) float64 { return min(max(0.5-distance, 0), 1) }
	for y := -reach; y < reach; y++ {
		for x := -reach; x < reach; x++ {
			distance := m.Shape.distance(Vec{float64(x) + 0.5, float64(y) + 0.5}, radius)
			alpha := coverage(distance)
			if m.Style == Hollow || m.Style == Half && x >= 0 {
				alpha -= coverage(distance + stroke)
			}
			mask.SetAlpha(x, y, color.Alpha{A: uint8(alpha*0xff + 0.5)})
		}
	}
	return mask
}

// distance is the shape's signed distance function: it is positive where v is outside the
// shape.
func (f Shape) distance(v Vec, radius float64) float64 {
	switch f {
	case Round:
		return v.Len() - radius
	case Diamond:
		return (math.Abs(v.X) + math.Abs(v.Y) - radius*1.25) / math.Sqrt2
	case Square:
		return max(math.Abs(v.X), math.Abs(v.Y)) - radius
	case Bar:
		return max(math.Abs(v.X)-0.4*radius, math.Abs(v.Y)-1.2*radius)
	case Up:
	case Down:
		v.Y = -v.Y
	case Left:
		v = Vec{v.Y, v.X}
	case Right:
		v = Vec{v.Y, -v.X}
	}
	return max(v.Y-radius, (2*math.Abs(v.X)-v.Y-radius)/math.Sqrt(5))
}
