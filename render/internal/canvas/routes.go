package canvas

import (
	"aoiviz/assets"
	"aoiviz/engine"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// drawRoutes draws where the navigating entities are going. In a crowd it draws only the routes of the
// selected entity and the observer, and the routes that do not reach their targets.
func drawRoutes(c *canvas) {
	const maxRoutes = 20
	for i := range c.snap.Routes {
		r := &c.snap.Routes[i]
		inFocus := r.Entity == c.snap.Selected || r.Entity == c.snap.Observer
		if c.snap.Shows(&c.snap.World.Bodies[r.Entity]) && (inFocus || r.Status != engine.RouteFound || len(c.snap.Routes) <= maxRoutes) {
			drawRoute(c, r, inFocus)
		}
	}
}

func drawRoute(c *canvas, r *engine.Route, inFocus bool) {
	colour := assets.Fade(assets.Text, 0.45)
	if inFocus {
		colour = assets.Text
	}
	from := c.position(r.Entity)
	for i, corner := range r.Ahead {
		const minLength = 2 // a maze has thousands of corners, which are too close to see when zoomed out
		if to := c.Camera.ToScreen(corner, c.viewport); to.Sub(from).Len() >= minLength || i == len(r.Ahead)-1 {
			c.Line(from, to, display.Pen{Color: colour, Width: 1.6})
			from = to
		}
	}
	target := c.Camera.ToScreen(r.Target, c.viewport)
	if r.Status == engine.RouteFound {
		c.Mark(display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 5}, target, colour)
		return
	}
	c.Line(from, target, display.Pen{Color: assets.Band, Width: 1, Dash: 3, Gap: 5})
	c.Mark(display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 5}, target, assets.Band)
	c.labels.add(label{at: target, gap: 10, priority: priorityFinding, colour: assets.Band, text: view.DescribeFailedRoute(c.snap.ID(r.Entity), r)})
}
