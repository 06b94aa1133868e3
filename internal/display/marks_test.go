package display

import (
	"image"
	"image/color"
	"testing"

	"golang.org/x/image/vector"
)

func TestAMarksOutlineCoversTheSamePixelsAsItsMask(t *testing.T) {
	var l List
	l.Reset(V(100, 100), 3)
	for shape := Round; shape <= Right; shape++ {
		for style := Filled; style <= Half; style++ {
			l.Mark(Mark{shape, style, 6}, V(50, 50), color.NRGBA{A: 0xff})
			mask := l.Ops[len(l.Ops)-1].Mask
			outline, filled := l.MarkOutlines()[mask], image.NewAlpha(mask.Rect)
			z := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
			to := z.MoveTo
			for _, v := range outline {
				to(float32(v.X)-float32(mask.Rect.Min.X), float32(v.Y)-float32(mask.Rect.Min.Y))
				to = z.LineTo
			}
			z.ClosePath()
			z.Draw(filled, filled.Rect, image.Opaque, image.Point{})
			for i := range mask.Pix {
				if gap := int(mask.Pix[i]) - int(filled.Pix[i]); gap > 0x80 || gap < -0x80 {
					t.Fatalf("shape %d in style %d differs by %d at pixel %d", shape, style, gap, i)
				}
			}
		}
	}
}
