package render

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// obstacles draws walls, doors and blocks.
func (c *canvas) obstacles() {
	paint := c.ration()
	for i := range c.m.World.Obstacles {
		o := &c.m.World.Obstacles[i]
		from := c.Camera.ToScreen(o.From, c.viewport)
		to := c.Camera.ToScreen(o.To, c.viewport)
		switch o.Kind {
		case world.Wall:
			c.Line(from, to, display.Pen{Color: assets.Wall, Width: 3})
		case world.Boundary:
			c.boundary(i, from, to)
		case world.Door:
			c.door(o, from, to)
		case world.Block:
			c.block(o, &paint)
		}
	}
}

func (c *canvas) block(o *world.Obstacle, paint *ration) {
	fill := assets.Fade(assets.Wall, 0.45)
	pen := display.Pen{Color: assets.Wall, Width: 1.3}
	if o.Clear {
		fill, pen.Dash, pen.Gap = assets.Fade(assets.Wall, 0.16), 4, 3
	}
	at, shape := c.m.BlockAsRead(o)
	centre, f := c.Camera.ToScreen(at, c.viewport), shape.Footprint()
	if !paint.allows(display.Around(centre, c.points(f.ExtentCm())+pen.Width)) {
		return
	}
	c.footprint(centre, f, fill, pen)
	c.labels.add(label{at: centre, gap: min(c.points(f.ExtentCm()), 24), priority: forRest, ink: assets.Wall, text: o.ID})
}

func (c *canvas) boundary(i int, from, to display.Vec) {
	c.Line(from, to, display.Pen{Color: assets.Wall, Width: 1.6, Dash: 10, Gap: 5})
	if i == 0 || c.m.World.Obstacles[i-1].Kind != world.Boundary {
		c.labels.add(label{at: from.Add(to).Mul(0.5), gap: 2, sides: towards(to.Sub(from).Perpendicular()), priority: forSeen, ink: assets.Wall, text: "battle area"})
	}
}

func (c *canvas) door(o *world.Obstacle, from, to display.Vec) {
	pen := display.Pen{Color: assets.Door, Width: 4}
	state := "shut"
	click := "open"
	if o.Clear {
		pen = display.Pen{Color: assets.Door, Width: 2, Dash: 3, Gap: 4}
		state = "open"
		click = "shut"
	}
	along := to.Sub(from)
	const grab = 7
	if c.over(c.viewport) && c.Pointer.DistanceToSegment(from, to) < grab {
		c.hit.Click, c.hit.Tip = view.SetDoor{ID: o.ID, Open: !o.Clear}, "Click to "+click+" it."
		pen.Width += 2
	}
	c.Line(from, to, pen)
	c.labels.add(label{at: from.Add(along.Mul(0.15)), gap: 4, sides: towards(along.Perpendicular()), priority: forSeen, ink: assets.Door, text: o.ID + ", " + state})
}
