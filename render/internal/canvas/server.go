package canvas

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// drawRule draws the rule that a server is judged by, round the observer.
func drawRule(c *canvas) {
	b := &c.snap.Server.Boundary
	hasBand := b.Enter.RadiusCm != b.Leave.RadiusCm || !slices.Equal(b.Enter.Corners, b.Leave.Corners)
	insideOrAbove := north
	if hasBand {
		insideOrAbove = south
		c.drawOutline(b.Leave, display.Pen{Color: assets.Band, Width: 1.4, Dash: 6, Gap: 4}, "rule: out past ", north)
	}
	c.drawOutline(b.Enter, display.Pen{Color: assets.Player, Width: 1.5}, "rule: in within ", insideOrAbove)
}

// drawOutline labels an outline on one side of its top edge.
func (c *canvas) drawOutline(o audit.Outline, pen display.Pen, prefix string, labelSide side) {
	var box display.Rect
	switch fill := assets.Fade(pen.Color, 0.05); {
	case o.RadiusCm > 0:
		centre := c.Camera.ToScreen(c.snap.Server.Boundary.Centre, c.viewport)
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
	if top := display.V(box.Centre().X, box.Min.Y); box.Width() >= 2*minLabelledRadius && c.viewport.Contains(top) {
		text := textfmt.Either(o.Size == "", prefix+"this line", prefix+o.Size)
		c.labels.add(label{at: top, sides: []side{labelSide}, priority: priorityRing, colour: pen.Color, text: text})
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
