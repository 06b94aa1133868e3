// Package raster paints a display list into an image, with no display.
package raster

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"aoiviz/internal/display"
)

// Paint returns a new image with l painted on it.
func Paint(l *display.List) *image.RGBA {
	picture := image.NewRGBA(l.Pixels())
	PaintOver(picture, l)
	return picture
}

// PaintOver paints l on an existing image of the same size.
func PaintOver(picture *image.RGBA, l *display.List) {
	var (
		clip image.Rectangle
		z    vector.Rasterizer
	)
	for _, op := range l.Ops {
		ink, area := image.NewUniform(op.Color), op.Rect.Intersect(clip)
		switch op.Kind {
		case display.KindClip:
			clip = op.Rect
		case display.KindRect:
			draw.Draw(picture, area, ink, image.Point{}, draw.Over)
		case display.KindSprite:
			draw.DrawMask(picture, area, ink, image.Point{}, op.Mask, op.Mask.Rect.Min.Add(area.Min.Sub(op.Rect.Min)), draw.Over)
		case display.KindImage:
			stretch(picture, clip, op)
		case display.KindPolygon, display.KindRibbon:
			area = bounds(op.Points).Intersect(clip)
			if !area.Empty() {
				addPath(&z, op.Outline(), area)
				z.Draw(picture, area, ink, image.Point{})
			}
		}
	}
}

func stretch(picture *image.RGBA, clip image.Rectangle, op display.Op) {
	from := op.Points[0]
	size := op.Points[1].Sub(op.Points[0])
	source := op.Image.Bounds()
	options := &draw.Options{}
	if op.Color.A < 0xff {
		options.SrcMask = image.NewUniform(color.Alpha{A: op.Color.A})
	}
	transform := f64.Aff3{size.X / float64(source.Dx()), 0, from.X, 0, size.Y / float64(source.Dy()), from.Y}
	if clipped, ok := picture.SubImage(clip).(*image.RGBA); ok {
		draw.ApproxBiLinear.Transform(clipped, transform, op.Image, source, draw.Over, options)
	}
}

func addPath(z *vector.Rasterizer, points []display.Vec, area image.Rectangle) {
	z.Reset(area.Dx(), area.Dy())
	to := z.MoveTo
	for _, p := range points {
		to(float32(p.X-float64(area.Min.X)), float32(p.Y-float64(area.Min.Y)))
		to = z.LineTo
	}
	z.ClosePath()
}

// bounds returns the pixels that a shape touches.
func bounds(points []display.Vec) image.Rectangle {
	r := display.Bounds(points)
	return image.Rect(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)), int(math.Floor(r.Max.X))+1, int(math.Floor(r.Max.Y))+1)
}
