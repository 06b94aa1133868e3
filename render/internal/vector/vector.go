// Package vector reads a display list as vector art. The sprites of the list become real text
// and polygons again, so the SVG and HTML painters stay sharp at any zoom.
package vector

import (
	"image"
	"image/color"
	"iter"

	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// Kind says which of a Shape's fields apply.
type Kind uint8

// The kinds. The script of package html has the same numbers.
const (
	Clip    Kind = iota // later Shapes show only within the box of At and Size
	Polygon             // fill Outline by the nonzero rule
	Text                // write Text from At, fitted to the width Size.X, in a font of the height Size.Y
	Image               // draw Image over the box of At and Size, at the opacity of Color
)

// Shape is one thing to paint, in pixels.
type Shape struct {
	Kind     Kind
	Color    color.NRGBA
	At, Size display.Vec
	Outline  []display.Vec // relative to At, so that a shape that has only moved has the same Outline
	IsMark   bool          // many Shapes may have this Outline
	Text     string        // it has no control characters
	Bold     bool
	Image    *image.RGBA // never changes, so a painter may cache by the pointer
}

// FontFamily lists fonts whose letters are about as wide as those that the list was laid out with.
const FontFamily = "Go, Arial, Helvetica, 'Liberation Sans', sans-serif"

// Shapes yields the shapes of a list, in the order in which to paint them.
func Shapes(l *display.List) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		marks, texts := l.MarkOutlines(), l.Texts
		for i := 0; i < len(l.Ops); i++ {
			shape := shapeOf(&l.Ops[i], marks)
			if len(texts) > 0 && texts[0].First == i {
				run := texts[0]
				shape = Shape{
					Kind: Text, Color: shape.Color, At: vec(run.Origin), Size: display.V(run.Width, run.Font.Size*l.Scale()),
					Text: textfmt.Sanitize(run.Text), Bold: run.Font.Bold,
				}
				i, texts = run.End-1, texts[1:]
			}
			if !yield(shape) {
				return
			}
		}
	}
}

func shapeOf(op *display.Op, marks map[*image.Alpha][]display.Vec) Shape {
	s := Shape{Kind: Polygon, Color: op.Color, At: vec(op.Rect.Min)}
	switch op.Kind {
	case display.KindClip:
		s.Kind, s.Size = Clip, vec(op.Rect.Size())
	case display.KindRect:
		s.Outline = display.Rect{Max: vec(op.Rect.Size())}.Corners()
	case display.KindSprite:
		s.At, s.Outline, s.IsMark = vec(op.Rect.Min.Sub(op.Mask.Rect.Min)), marks[op.Mask], true
	case display.KindImage:
		s.Kind, s.At, s.Size, s.Image = Image, op.Points[0], op.Points[1].Sub(op.Points[0]), op.Image
	case display.KindPolygon, display.KindRibbon:
		s.At = op.Points[0]
		for _, p := range op.Outline() {
			s.Outline = append(s.Outline, p.Sub(s.At))
		}
	}
	return s
}

func vec(p image.Point) display.Vec { return display.V(float64(p.X), float64(p.Y)) }
