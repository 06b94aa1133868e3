package render

import (
	"image"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
)

// Overlay is a picture that lies on the ground.
type Overlay struct {
	picture *image.RGBA
	area    geom.Rect
	caption string
}

func (c *canvas) lay(picture *image.RGBA, area geom.Rect, opacity float64) {
	corner := func(x, y int32) display.Vec { return c.Camera.Screen(geom.Point{X: x, Y: y}, c.view) }
	c.Image(picture, display.Rect{Min: corner(area.Min.X, area.Max.Y), Max: corner(area.Max.X, area.Min.Y)}, opacity)
}

// backdrop draws the map, dimly enough for all else to show on it.
func (c *canvas) backdrop() {
	if c.Map == nil {
		return
	}
	if picture, err := c.Map.Picture(); err == nil {
		half := int64(c.Map.WidthCm) / 2
		tall := half * int64(picture.Rect.Dy()) / int64(picture.Rect.Dx())
		c.lay(picture, geom.Rect{Min: c.Map.At.Offset(-half, -tall), Max: c.Map.At.Offset(half, tall)}, 0.35)
	}
}

func (c *canvas) overlays() []*Overlay {
	return slices.DeleteFunc([]*Overlay{c.Heat, c.m.reveal}, func(o *Overlay) bool { return o == nil })
}

func (c *canvas) studies() {
	for _, o := range c.overlays() {
		c.lay(o.picture, o.area, 1)
	}
}

func (c *canvas) studyCaption() string {
	var captions []string
	for _, o := range c.overlays() {
		captions = append(captions, o.caption)
	}
	return strings.Join(captions, "\n")
}
