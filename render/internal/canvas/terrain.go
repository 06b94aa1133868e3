package canvas

import (
	"fmt"
	"image"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/display"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

// drawTerrain draws the level, if there is one, and names its areas.
func drawTerrain(c *canvas) {
	if c.snap.World.Level == nil {
		return
	}
	camera := c.Camera
	camera.PointsPerCm *= c.Scale()
	size := c.viewport.Max.Sub(c.viewport.Min).Mul(c.Scale())
	c.Image(c.terrain.Picture(terrain.Params{
		Level: c.snap.World.Level, Camera: camera, Size: image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))),
		SliceCm: c.SliceHeightCm(), Traverse: c.snap.Pawn.Traverse,
	}), c.viewport, 1)

	const minLabelledArea = 1500 // square points
	for _, l := range c.terrain.Labels(minLabelledArea*c.Scale()*c.Scale(), size.X*size.Y/5) {
		c.labels.add(label{at: c.viewport.Min.Add(l.At.Mul(1 / c.Scale())), sides: []side{{}, south, north}, gap: 8, priority: priorityLow, colour: assets.Muted, text: l.Text})
	}
}

// labelFloorUnderPointer shows the height and the names of the floor under the pointer. Those
// names are what a pawn's traversals refer to.
func labelFloorUnderPointer(c *canvas, sliceCm float64) {
	level := c.snap.World.Level
	from := c.Camera.ToWorld(c.Pointer, c.viewport).Vec()
	from.Z = sliceCm
	run := geom.Vec{Z: level.Bounds.Min.Z - 1 - sliceCm}
	if hit, found := level.Cast(from, run, mesh.Floor, mesh.Wall); found && run.Z < 0 {
		text := fmt.Sprintf("%s at %.2f m", strings.Join(level.Names(hit.Face), ", "), (sliceCm+run.Z*hit.Share)/100+1e-9)
		c.labels.add(label{at: display.V(c.viewport.Min.X+150, c.viewport.Max.Y-widget.Margin-4), sides: []side{east}, priority: priorityFinding, colour: assets.Muted,
			text: c.Truncate(strings.TrimPrefix(text, " at "), display.Small, 240)})
	}
}
