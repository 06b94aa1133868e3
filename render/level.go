package render

import (
	"fmt"
	"image"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/display"
)

func (c *canvas) relief() {
	level := c.m.World.Level
	if level == nil {
		return
	}
	camera := c.Camera
	size := c.viewport.Max.Sub(c.viewport.Min).Mul(c.Scale())
	camera.PointsPerCm *= c.Scale()
	c.Image(c.Relief.draw(reliefView{level, camera, image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))), c.SliceHeightCm(), c.m.Pawn.Traverse}), c.viewport, 1)

	const roomy = 1500 // square points
	for area, p := range c.Relief.places {
		names := level.Areas[area]
		if len(level.Areas) == 1 || names == nil || p.pixels < roomy*c.Scale()*c.Scale() || p.pixels > size.X*size.Y/5 {
			continue
		}
		if at, found := c.Relief.anchor(area); found {
			c.labels.add(label{at: c.viewport.Min.Add(at.Mul(1 / c.Scale())), sides: []side{{}, south, north}, gap: 8, priority: forRest, ink: assets.Muted, text: names[0]})
		}
	}
}

// underPointer names the floor there, since its names are the traversals.
func (c *canvas) underPointer(sliceCm float64) {
	level := c.m.World.Level
	from := c.Camera.ToWorld(c.Pointer, c.viewport).Vec()
	from.Z = sliceCm
	run := geom.Vec{Z: level.Bounds.Min.Z - 1 - sliceCm}
	if hit, found := level.Cast(from, run, mesh.Floor, mesh.Wall); found && run.Z < 0 {
		text := fmt.Sprintf("%s at %.2f m", strings.Join(level.Names(hit.Face), ", "), (sliceCm+run.Z*hit.Share)/100+1e-9)
		c.labels.add(label{at: display.V(c.viewport.Min.X+150, c.viewport.Max.Y-margin-4), sides: []side{east}, priority: forFindings, ink: assets.Muted,
			text: c.Truncate(strings.TrimPrefix(text, " at "), display.Small, 240)})
	}
}
