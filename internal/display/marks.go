package display

import (
	"image"
	"image/color"
	"math"
	"slices"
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

// MarkOutlines returns a polygon for the Mask of each Mark in the list, in pixels from the
// centre of the Mark. A painter of vector art fills it, by the nonzero rule, in place of the sprite.
func (l *List) MarkOutlines() map[*image.Alpha][]Vec {
	outlines := make(map[*image.Alpha][]Vec, len(l.marks))
	for m, mask := range l.marks {
		radius, stroke := m.size(l.scale)
		outer, hole := m.Shape.outline(radius, 0), m.Shape.outline(radius, stroke)
		if m.Style == Half {
			hole = clipPolygon(hole, func(v Vec) float64 { return v.X })
		}
		if m.Style != Filled && len(hole) > 0 {
			slices.Reverse(hole)
			outer = slices.Concat(outer, outer[:1], hole, hole[:1])
		}
		outlines[mask] = outer
	}
	return outlines
}

// size returns the radius, and the width of a hollow Mark's edge, in pixels.
func (m Mark) size(scale float64) (radius, stroke float64) {
	radius = m.Radius * scale
	return radius, min(1.4*scale, radius/2)
}

// outline returns the convex polygon that lies a distance inside the shape's edge.
func (f Shape) outline(radius, inset float64) (points []Vec) {
	var corners []Vec
	switch f {
	case Round:
		const sides = 24
		for i := range sides {
			points = append(points, onCircle(Vec{}, radius-inset, 2*math.Pi*float64(i)/sides))
		}
		return points
	case Diamond:
		corners = []Vec{{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}}
	case Square:
		corners = Around(Vec{}, 1).Corners()
	case Bar:
		corners = R(-0.4, -1.2, 0.8, 2.4).Corners()
	case Up:
		corners = []Vec{{0, -1}, {1, 1}, {-1, 1}}
	case Down:
		corners = []Vec{{0, 1}, {-1, -1}, {1, -1}}
	case Left:
		corners = []Vec{{-1, 0}, {1, -1}, {1, 1}}
	case Right:
		corners = []Vec{{1, 0}, {-1, 1}, {-1, -1}}
	}
	points = Around(Vec{}, 2*radius).Corners()
	for i, corner := range corners {
		inward := corner.Sub(corners[(i+1)%len(corners)]).Unit().Perpendicular()
		points = clipPolygon(points, func(v Vec) float64 {
			v = v.Sub(corner.Mul(radius))
			return v.X*inward.X + v.Y*inward.Y - inset
		})
	}
	return points
}

func (m Mark) mask(scale float64) *image.Alpha {
	radius, stroke := m.size(scale)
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
