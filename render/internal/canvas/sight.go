package canvas

import (
	"math"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// drawShadows shades the area that cannot be seen at eye height. If the observer has several
// viewpoints, the shadows are those of the focused subject's viewpoint.
//
// The shadows end at the leave ring, except on a level, whose floor would look lit beyond it.
func drawShadows(c *canvas) {
	if c.snap.World.Entities[c.snap.Observer].XRay {
		return
	}
	viewpoint := c.snap.Relevancy.Viewpoint
	if c.snap.World.Level != nil {
		drawLevelShadows(c, viewpoint)
		eye, diagonal := c.position(viewpoint), c.viewport.Max.Sub(c.viewport.Min)
		drawObstacleShadows(c, viewpoint, eye.Sub(c.viewport.Min).Len()+diagonal.Len()) // past every corner
		return
	}
	radius := c.toPoints(c.snap.Limits(world.Pair{Observer: viewpoint, Subject: world.Nobody}).LeaveCm)
	if c.squareRule() { // shade a circle that contains the square, and clip it
		c.Clip(c.viewport.Intersect(display.Around(c.position(viewpoint), radius)))
		defer c.Clip(c.viewport)
		radius *= 1.5
	}
	drawObstacleShadows(c, viewpoint, radius)
}

func drawObstacleShadows(c *canvas, viewpoint world.Slot, radius float64) {
	observer := c.snap.World.Bodies[viewpoint].Pos
	budget := c.newOverdrawBudget()
	for i := range c.snap.World.Obstacles {
		o := &c.snap.World.Obstacles[i]
		from := c.Camera.ToScreen(o.From, c.viewport)
		to := c.Camera.ToScreen(o.To, c.viewport)
		if o.Kind == world.Block {
			eye := observer.Z + c.snap.Config.Interest.EyeCm
			if eye < o.From.Z || eye > o.From.Z+o.Shape.TopCm() {
				continue
			}
			left, right := o.Shape.Footprint().Tangents(o.From.To(observer))
			from, to = c.offset(from, left.X, left.Y), c.offset(from, right.X, right.Y)
		}
		if o.Clear {
			continue
		}
		if shadow := shadowOf(from, to, c.position(viewpoint), radius); shadow != nil && budget.allows(display.Bounds(shadow)) {
			c.Polygon(shadow, assets.Shadow)
		}
	}
}

// shadowOf returns the part of a disc that lies behind a segment, as seen from its centre, or nil.
func shadowOf(from, to, centre display.Vec, radius float64) []display.Vec {
	a, along := from.Sub(centre), to.Sub(from).Unit()
	nearest := -(a.X*along.X + a.Y*along.Y)
	half := math.Sqrt(radius*radius - math.Pow(a.Add(along.Mul(nearest)).Len(), 2))
	start := max(nearest-half, 0)
	end := min(nearest+half, to.Sub(from).Len())
	if !(start < end) { // also true if the line misses the disc, because half is then NaN
		return nil
	}
	p, q := a.Add(along.Mul(start)), a.Add(along.Mul(end))
	first := math.Atan2(q.Y, q.X)
	sweep := math.Remainder(math.Atan2(p.Y, p.X)-first, 2*math.Pi)
	points := []display.Vec{centre.Add(p), centre.Add(q)}
	for i, steps := 0.0, math.Ceil(math.Abs(sweep)*24)+1; i <= steps; i++ {
		sin, cos := math.Sincos(first + sweep*i/steps)
		points = append(points, centre.Add(display.V(cos, sin).Mul(radius+1)))
	}
	return points
}

// drawRays draws the lines of sight to the subject, but only if the first line is blocked.
func drawRays(c *canvas) (drawn bool) {
	rays := c.snap.Rays
	if len(rays) == 0 || !rays[0].Stopped {
		return false
	}
	from := c.position(c.snap.Relevancy.Viewpoint)
	along := func(ray geom.Ray, share float64) display.Vec { return c.offset(from, ray.Run.X*share, ray.Run.Y*share) }
	for _, ray := range rays {
		if !ray.Stopped {
			c.Line(from, along(ray.Ray, 1), display.Pen{Color: assets.Seen, Width: 1.4})
			continue
		}
		at := along(ray.Ray, ray.Share)
		c.Line(from, at, display.Pen{Color: assets.Text, Width: 1.2})
		c.Line(at, along(ray.Ray, 1), display.Pen{Color: assets.Faint, Width: 1, Dash: 2, Gap: 4})
		for _, arm := range []display.Vec{{X: 5, Y: 5}, {X: 5, Y: -5}} {
			c.Line(at.Sub(arm), at.Add(arm), display.Pen{Color: assets.Text, Width: 2})
		}
	}
	return true
}
