package canvas

import (
	"image"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

// drawTerrain draws the level, if there is one, and names its areas.
func drawTerrain(c *canvas) {
	if c.snap.World.Level == nil {
		return
	}
	if tiles := c.snap.Tiles; tiles != nil {
		c.groundImage(tiles.Picture, tiles.Area, 0.5)
	}
	camera := c.Camera
	camera.PointsPerCm *= c.Scale()
	size := c.viewport.Max.Sub(c.viewport.Min).Mul(c.Scale())
	c.Image(c.terrain.Picture(terrain.Params{
		Level: c.snap.World.Level, Camera: camera, Size: image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))),
		SliceCm: c.SliceHeightCm(), Traverse: c.snap.Pawn.Traverse, NoFill: c.snap.Tiles != nil,
	}), c.viewport, 1)

	const minLabelledArea = 1500 // square points
	for _, l := range c.terrain.Labels(minLabelledArea*c.Scale()*c.Scale(), size.X*size.Y/5) {
		c.labels.add(label{at: c.viewport.Min.Add(l.At.Mul(1 / c.Scale())), sides: []side{{}, south, north}, gap: 8, priority: priorityLow, colour: assets.Muted, text: l.Text})
	}
}

// drawLevelShadows shades the floor on show that the level hides from a viewpoint. It needs the
// picture that drawTerrain has made.
func drawLevelShadows(c *canvas, viewpoint world.Slot) {
	const cellPoints = 2
	picture, pixels := c.terrain.Shadows(terrain.Sight{
		Observer: c.snap.World.Bodies[viewpoint].Pos, EyeCm: c.snap.Config.Interest.EyeCm, CellPixels: max(int(cellPoints*c.Scale()), 1),
	})
	if picture != nil {
		toPoints := func(p image.Point) display.Vec {
			return c.viewport.Min.Add(display.V(float64(p.X), float64(p.Y)).Mul(1 / c.Scale()))
		}
		c.Image(picture, display.Rect{Min: toPoints(pixels.Min), Max: toPoints(pixels.Max)}, 1)
	}
}

// drawBlockingPart highlights and names the part of the level that stops the ray to the subject's centre.
func drawBlockingPart(c *canvas) {
	rays, level := c.snap.Rays, c.snap.World.Level
	if len(rays) == 0 || !rays[0].Stopped || rays[0].Obstacle >= 0 || level == nil {
		return
	}
	project := func(v geom.Vec) display.Vec { return c.Camera.Project(v.X, v.Y, c.viewport) }
	name, hit := explain.BlockingPart(level, rays[0])
	for _, segment := range c.terrain.Outline(level, rays[0].Face, hit.Z) {
		c.Line(project(segment[0]), project(segment[1]), display.Pen{Color: assets.Text, Width: 3.5})
	}
	c.labels.add(label{at: project(hit), gap: 10, priority: priorityFinding, colour: assets.Text, text: c.Truncate(name, display.Small, 240)})
}

// labelFloorUnderPointer shows the height and the names of the floor under the pointer. Those
// names are what a pawn's traversals refer to.
func labelFloorUnderPointer(c *canvas, sliceCm float64) {
	level := c.snap.World.Level
	from := c.Camera.ToWorld(c.Pointer, c.viewport).Vec()
	from.Z = sliceCm
	run := geom.Vec{Z: level.Bounds.Min.Z - 1 - sliceCm}
	if hit, found := level.Cast(from, run, mesh.Floor, mesh.Wall); found && run.Z < 0 {
		text := "height under the pointer: " + textfmt.Metres(int32(math.Round(sliceCm+run.Z*hit.Share)))
		c.labels.add(label{at: display.V(c.viewport.Min.X+widget.Margin, c.viewport.Max.Y-56), sides: []side{east}, priority: priorityFinding, colour: assets.Muted,
			text: text, detail: c.Truncate(strings.Join(level.Names(hit.Face), ", "), display.Small, 240)})
	}
}
