// Package blobs finds markers in a picture of the window, for tests.
package blobs

import (
	"image"
	"image/color"
)

// Find returns the centre of each solid patch of an opaque colour, from left to right.
// Lines and text are too thin to count.
func Find(picture *image.RGBA, within image.Rectangle, c color.NRGBA) (centres []image.Point) {
	is := func(x, y int) bool { return picture.RGBAAt(x, y) == color.RGBA(c) }
	var patches []image.Rectangle
	for x := within.Min.X; x < within.Max.X; x++ {
		for y := within.Min.Y; y < within.Max.Y; y++ {
			if !is(x, y) || !is(x-1, y-1) || !is(x+1, y-1) || !is(x-1, y+1) || !is(x+1, y+1) {
				continue
			}
			here := image.Rect(x, y, x+1, y+1)
			if last := len(patches) - 1; last >= 0 && patches[last].Inset(-5).Overlaps(here) {
				patches[last] = patches[last].Union(here)
			} else {
				patches = append(patches, here)
			}
		}
	}
	for _, p := range patches {
		centres = append(centres, p.Min.Add(p.Max).Div(2))
	}
	return centres
}
