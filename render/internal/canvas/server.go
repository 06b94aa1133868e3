package canvas

import (
	"cmp"
	"image/color"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
)

var ruleOwnRangeLegend = legendItem{ownRangeLegend.mark, ownRangeLegend.colour, ownRangeLegend.name,
	"The rule gives this subject a range of its own. The dashed line is that range, round the observer."}

// drawRule draws the rule that a server is judged by, round the observer. Round the observer's other
// viewpoints, it is fainter and has no labels.
func drawRule(c *canvas) {
	const maxViewpoints = 16
	enterPen, leavePen := display.Pen{Color: assets.Player, Width: 1.5}, display.Pen{Color: assets.Band, Width: 1.4, Dash: 6, Gap: 4}
	draw := func(b *audit.Boundary, pen display.Pen, o audit.Outline, opacity float64) display.Rect {
		fill := assets.Fade(pen.Color, 0.05*opacity)
		pen.Color = assets.Fade(pen.Color, opacity)
		return c.drawOutline(b.Centre, o, pen, fill)
	}
	others := c.snap.Server.Viewpoints
	for _, b := range others[:min(len(others), maxViewpoints)] {
		if b.HasBand() {
			draw(&b, leavePen, b.Leave, 0.5)
		}
		draw(&b, enterPen, b.Enter, 0.5)
	}
	b, insideOrAbove := &c.snap.Server.Boundary, north
	if b.HasBand() {
		insideOrAbove = south
		c.labelOutline(draw(b, leavePen, b.Leave, 1), north, leavePen.Color, "rule: out past "+cmp.Or(b.Leave.Size, "this line"))
	}
	c.labelOutline(draw(b, enterPen, b.Enter, 1), insideOrAbove, enterPen.Color, "rule: in within "+cmp.Or(b.Enter.Size, "this line"))
}

// drawRuleOwnRanges draws the limits that the rule has for single subjects.
func drawRuleOwnRanges(c *canvas) {
	ranges, pen := c.snap.Server.OwnRanges, display.Pen{Color: ruleOwnRangeLegend.colour, Width: 1.4, Dash: 10, Gap: 4}
	reachCm := func(s world.Slot) int32 {
		if corners := ranges[s].Leave.Corners; corners != nil {
			return ranges[s].Centre.X - corners[0].X
		}
		return ranges[s].Leave.RadiusCm
	}
	for _, s := range c.fewOwnRanges(reachCm) {
		b, name := ranges[s], c.Truncate(c.snap.ID(s), display.Small, maxNameWidth)
		outline, verb := b.Enter, ": in within "
		if outline.Size == "" { // the rule requires no Enter
			outline, verb = b.Leave, ": out past "
		}
		c.labelOutline(c.drawOutline(b.Centre, outline, pen, color.NRGBA{}), north, pen.Color, name+verb+outline.Size)
	}
}

// drawOutline returns the outline's bounds on the screen.
func (c *canvas) drawOutline(at geom.Point, o audit.Outline, pen display.Pen, fill color.NRGBA) (box display.Rect) {
	switch {
	case o.RadiusCm > 0:
		centre := c.Camera.ToScreen(at, c.viewport)
		box = display.Around(centre, c.toPoints(o.RadiusCm))
		c.Disc(centre, box.Width()/2, fill)
		c.Circle(centre, box.Width()/2, pen)
	case len(o.Corners) > 0:
		var corners []display.Vec
		for _, p := range o.Corners {
			corners = append(corners, c.Camera.ToScreen(p, c.viewport))
		}
		if box = display.Bounds(corners); len(corners) == 4 {
			c.Fill(box.Intersect(c.viewport), fill)
		}
		c.Outline(corners, pen)
	}
	return box
}

// labelOutline puts a label on one side of the top edge of an outline's bounds.
func (c *canvas) labelOutline(box display.Rect, where side, ink color.NRGBA, text string) {
	if top := display.V(box.Centre().X, box.Min.Y); box.Width() >= 2*minLabelledRadius && c.viewport.Contains(top) {
		c.labels.add(label{at: top, sides: []side{where}, priority: priorityRing, colour: ink, text: text})
	}
}

// drawDespawned marks where each subject was last, if it is gone and the server still has it entered.
func drawDespawned(c *canvas) {
	for _, s := range c.snap.Server.Despawned {
		at, ink := c.Camera.ToScreen(s.LastPos, c.viewport), assets.Finding
		c.Line(c.position(c.snap.Observer), at, display.Pen{Color: ink, Width: 1.4, Dash: 7, Gap: 5})
		c.Circle(at, 11, display.Pen{Color: ink, Width: 1.4, Dash: 3, Gap: 2.5})
		c.labels.add(label{at: at, gap: 12, owner: s.ID, priority: priorityFinding, colour: ink,
			text: c.Truncate(s.ID, display.Small, maxNameWidth) + ": despawned, with no Leave"})
	}
}

// simulationNote says that the picture does not show what a log's own server did.
func (c *canvas) simulationNote() string {
	if !c.snap.HasServerEvents || c.snap.Server != nil || c.snap.Editable {
		return ""
	}
	return "Simulation: aoiviz runs this log's moves under strategy " + c.snap.Config.Ranges.Strategy.Title() + ". This is not what the server did."
}
