package canvas

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// drawObstacles draws walls, doors and blocks.
func drawObstacles(c *canvas) {
	budget := c.newOverdrawBudget()
	for i := range c.snap.World.Obstacles {
		o := &c.snap.World.Obstacles[i]
		from := c.Camera.ToScreen(o.From, c.viewport)
		to := c.Camera.ToScreen(o.To, c.viewport)
		switch o.Kind {
		case world.Wall:
			c.Line(from, to, display.Pen{Color: assets.Wall, Width: 3})
		case world.Boundary:
			drawBoundary(c, i, from, to)
		case world.Door:
			drawDoor(c, o, from, to)
		case world.Block:
			drawBlock(c, o, &budget)
		}
	}
}

func drawBlock(c *canvas, o *world.Obstacle, budget *overdrawBudget) {
	fill := assets.Fade(assets.Wall, 0.45)
	pen := display.Pen{Color: assets.Wall, Width: 1.3}
	if o.Clear {
		fill, pen.Dash, pen.Gap = assets.Fade(assets.Wall, 0.16), 4, 3
	}
	at, shape := c.snap.BlockAsRead(o)
	centre, f := c.Camera.ToScreen(at, c.viewport), shape.Footprint()
	if !budget.allows(display.Around(centre, c.toPoints(f.ExtentCm())+pen.Width)) {
		return
	}
	c.footprint(centre, f, fill, pen)
	c.labels.add(label{at: centre, gap: min(c.toPoints(f.ExtentCm()), 24), priority: priorityLow, colour: assets.Wall, text: o.ID})
}

// drawBoundary draws one edge of the battle area. Only the first edge gets a label.
func drawBoundary(c *canvas, i int, from, to display.Vec) {
	c.Line(from, to, display.Pen{Color: assets.Wall, Width: 1.6, Dash: 10, Gap: 5})
	if i == 0 || c.snap.World.Obstacles[i-1].Kind != world.Boundary {
		c.labels.add(label{at: from.Add(to).Mul(0.5), gap: 2, sides: sidesAlong(to.Sub(from).Perpendicular()), priority: prioritySeen, colour: assets.Wall, text: "battle area"})
	}
}

func drawDoor(c *canvas, o *world.Obstacle, from, to display.Vec) {
	pen := display.Pen{Color: assets.Door, Width: 4}
	state := "shut"
	click := "open"
	if o.Clear {
		pen = display.Pen{Color: assets.Door, Width: 2, Dash: 3, Gap: 4}
		state = "open"
		click = "shut"
	}
	along := to.Sub(from)
	const hitDistance = 7
	if c.Hovers(c.viewport) && c.Pointer.DistanceToSegment(from, to) < hitDistance {
		c.Hit.Click, c.Hit.Tip = view.SetDoor{ID: o.ID, Open: !o.Clear}, "Click to "+click+" this door."
		pen.Width += 2
	}
	c.Line(from, to, pen)
	c.labels.add(label{at: from.Add(along.Mul(0.15)), gap: 4, sides: sidesAlong(along.Perpendicular()), priority: prioritySeen, colour: assets.Door, text: o.ID + ", " + state})
}
