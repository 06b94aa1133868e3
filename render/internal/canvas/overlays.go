package canvas

import (
	"image"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

func (c *canvas) groundImage(picture *image.RGBA, area geom.Rect, opacity float64) {
	corner := func(x, y int32) display.Vec { return c.Camera.ToScreen(geom.Point{X: x, Y: y}, c.viewport) }
	c.Image(picture, display.Rect{Min: corner(area.Min.X, area.Max.Y), Max: corner(area.Max.X, area.Min.Y)}, opacity)
}

// drawMap draws the background picture. It is dimmed, so that everything else shows on top of
// it.
func drawMap(c *canvas) {
	if c.Map == nil {
		return
	}
	if picture, err := c.Map.Picture(); err == nil {
		half := int64(c.Map.WidthCm) / 2
		tall := half * int64(picture.Rect.Dy()) / int64(picture.Rect.Dx())
		c.groundImage(picture, geom.Rect{Min: c.Map.At.Offset(-half, -tall), Max: c.Map.At.Offset(half, tall)}, 0.35)
	}
}

func (c *canvas) overlays() []*view.Overlay {
	return slices.DeleteFunc([]*view.Overlay{c.Heat, c.snap.RevealMap}, func(o *view.Overlay) bool { return o == nil })
}

func drawOverlays(c *canvas) {
	for _, o := range c.overlays() {
		c.groundImage(o.Picture, o.Area, 1)
	}
}

func (c *canvas) overlayCaption() string {
	var captions []string
	for _, o := range c.overlays() {
		captions = append(captions, o.Caption)
	}
	return strings.Join(captions, "\n")
}
