package render

import (
	"fmt"
	"image"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// SliceStepCm is how far the slice moves at a time.
const SliceStepCm = 50

// Slice returns the height above which the level is cut away. Left to itself it is
// just over the selected entity's head, in steps, so that it does not flicker on a slope.
func (s *Scene) Slice() float64 {
	switch m := s.Moment; {
	case m.World.Level == nil:
		return math.Inf(1)
	case s.SliceCm != nil:
		return *s.SliceCm
	case m.selected == world.Nobody || float64(m.World.Bodies[m.selected].Pos.Z) < m.World.Level.Bounds.Min.Z-SliceStepCm:
		return m.World.Level.Bounds.Max.Z + SliceStepCm
	default:
		head := m.World.Bodies[m.selected].Pos.Z + max(m.World.Entities[m.selected].Shape.TopCm(), m.Config.Interest.EyeCm)
		return math.Ceil(float64(head)/SliceStepCm) * SliceStepCm
	}
}

func (c *canvas) relief() {
	level := c.m.World.Level
	if level == nil {
		return
	}
	if c.Relief == nil {
		c.Relief = &Relief{}
	}
	camera := c.Camera
	size := c.view.Max.Sub(c.view.Min).Mul(c.Scale())
	camera.perCm *= c.Scale()
	c.Image(c.Relief.draw(reliefView{level, camera, image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y))), c.Slice(), c.m.Pawn.Traverse}), c.view, 1)

	const roomy = 1500 // square points
	for area, p := range c.Relief.places {
		names := level.Areas[area]
		if len(level.Areas) == 1 || names == nil || p.pixels < roomy*c.Scale()*c.Scale() || p.pixels > size.X*size.Y/5 {
			continue
		}
		if at, found := c.Relief.anchor(area); found {
			c.labels.add(label{at: c.view.Min.Add(at.Mul(1 / c.Scale())), sides: []side{{}, south, north}, gap: 8, priority: forRest, ink: assets.Muted, text: names[0]})
		}
	}
}

// underPointer names the floor there, since its names are the traversals.
func (c *canvas) underPointer(sliceCm float64) {
	level := c.m.World.Level
	from := c.Camera.World(c.Pointer, c.view).Vec()
	from.Z = sliceCm
	run := geom.Vec{Z: level.Bounds.Min.Z - 1 - sliceCm}
	if hit, found := level.Cast(from, run, mesh.Floor, mesh.Wall); found && run.Z < 0 {
		text := fmt.Sprintf("%s at %.2f m", strings.Join(level.Names(hit.Face), ", "), (sliceCm+run.Z*hit.Share)/100+1e-9)
		c.labels.add(label{at: display.V(c.view.Min.X+150, c.view.Max.Y-margin-4), sides: []side{east}, priority: forFindings, ink: assets.Muted,
			text: c.Shorten(strings.TrimPrefix(text, " at "), Small, 240)})
	}
}
