package tool

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/workspace"
)

var (
	dashed = display.Pen{Color: assets.Muted, Width: 1, Dash: 3, Gap: 4}
	solid  = display.Pen{Color: assets.Text, Width: 1.5}
)

// DrawGuides draws what only a designer needs on the canvas: crowd areas, routes, the selected items with their
// handles, and the unfinished drawing. It returns hit, changed to describe what a click would do to the items.
func (b *Builder) DrawGuides(l *display.List, pointer display.Vec, hit view.Hit) view.Hit {
	w := b.workspaces.Current()
	v := w.Viewport()
	l.Clip(v.Area())
	defer l.Clip(l.Bounds)
	if w.Building() {
		b.drawGrid(l, v)
		for _, item := range w.Editor().Scenario().Items(yamledit.Crowds, yamledit.Blocks, yamledit.Script) {
			drawRoute(l, v, item, dashed)
			if box := crowdArea(item); box != nil {
				drawPath(l, v, box, true, dashed)
				l.Text(item.ID(), v.ToScreen(box[0]).Add(display.V(4, -10)), display.Small, assets.Muted)
			}
		}
	}
	if w.Items().InUse() {
		drawSelection(l, w)
	}
	if b.tool != nil {
		points := append(slices.Clip(b.points), b.groundAt(pointer))
		if len(points) == 2 {
			p, q := points[0], points[1]
			l.Text(textfmt.Metres(int32(groundLengthCm(p, q))), pointer.Add(display.V(14, -10)), display.Small, assets.Text)
			if b.tool.stroke == boxStroke {
				points = []geom.Point{p, {X: q.X, Y: p.Y}, q, {X: p.X, Y: q.Y}}
			}
		}
		drawPath(l, v, points, b.tool.stroke == boxStroke, solid)
		if v.Area().Contains(pointer) {
			return view.Hit{Scroll: hit.Scroll}
		}
		return hit
	}
	for _, h := range handles(w) {
		l.Mark(display.Mark{Shape: h.shape, Radius: 6.5}, v.ToScreen(h.at), assets.Background)
		l.Mark(display.Mark{Shape: h.shape, Radius: 5}, v.ToScreen(h.at), assets.Text)
	}
	if h := handleAt(w, pointer); h != nil {
		return view.Hit{Tip: h.help, Scroll: hit.Scroll}
	}
	if _, onDoor := hit.Click.(view.SetDoor); onDoor && w.Building() { // a click selects the door, and does not open it
		return view.Hit{Scroll: hit.Scroll}
	}
	return hit
}

func drawPath(l *display.List, v *workspace.Viewport, points []geom.Point, closed bool, pen display.Pen) {
	for i, p := range points {
		if i+1 < len(points) || closed && i > 1 {
			l.Line(v.ToScreen(p), v.ToScreen(points[(i+1)%len(points)]), pen)
		}
	}
}

func drawRoute(l *display.List, v *workspace.Viewport, item yamledit.Item, pen display.Pen) {
	drawPath(l, v, item.Points("patrol"), !item.Bool("once"), pen)
}

// drawSelection outlines the selected walls, crowds and routes, and draws a ring on each other selected item.
func drawSelection(l *display.List, w *workspace.Workspace) {
	v, items := w.Viewport(), w.Items().List()
	for i, points := range shownPoints(w, items) {
		if hasBody(items[i]) || len(points) == 1 {
			l.Mark(display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 12}, v.ToScreen(points[0]), assets.Text)
		} else {
			drawPath(l, v, points, !items[i].Has("drag") && !items[i].Bool("once"), solid)
		}
	}
}

// drawGrid draws the grid that positions snap to, unless its lines would be too close together.
func (b *Builder) drawGrid(l *display.List, v *workspace.Viewport) {
	const minSpacing = 8 // points
	area, spacing := v.Area(), float64(b.gridCm)/v.Camera().CmPerPoint()
	if spacing < minSpacing {
		return
	}
	corner, ink := v.ToScreen(snapToGrid(v.Camera().ToWorld(area.Min, area), b.gridCm)), assets.Fade(assets.Muted, 0.1)
	for x := max(corner.X, area.Min.X-spacing); x < area.Max.X; x += spacing {
		l.Fill(display.R(x, area.Min.Y, 1, area.Height()), ink)
	}
	for y := max(corner.Y, area.Min.Y-spacing); y < area.Max.Y; y += spacing {
		l.Fill(display.R(area.Min.X, y, area.Width(), 1), ink)
	}
}

// DrawBox draws the box with which the user is selecting items, if there is any.
func (c *Controller) DrawBox(l *display.List) {
	if g, ok := c.gesture.(*boxDrag); ok {
		l.Fill(g.box(), assets.Fade(assets.Player, 0.12))
		l.Outline(g.box().Corners(), display.Pen{Color: assets.Player, Width: 1})
	}
}
