package canvas

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// drawObserverPointer draws an arrow at the edge of the viewport, towards an observer that is
// out of view.
func drawObserverPointer(c *canvas) {
	if at := c.position(c.snap.Observer); !c.viewport.Contains(at) {
		room := c.viewport.Inset(16)
		room.CutBottom(30) // for the scale bar
		edge := room.Clamp(at)
		direction := sidesAlong(at.Sub(edge))
		shape := map[side]display.Shape{north: display.Up, south: display.Down, east: display.Right, west: display.Left}[direction[0]]
		c.Mark(display.Mark{Shape: shape, Radius: 6}, edge, assets.Player)
		c.labels.add(label{at: edge, gap: 8, priority: priorityFocus, colour: assets.Player, text: c.snap.Focus.Observer + " is this way" + textfmt.Either(c.Interactive, " (press F to show all)", "")})
	}
}

// drawDestination shows where a dragged entity will go, and what it has snapped to.
func drawDestination(c *canvas) {
	if c.SnappedTo != "" && c.snap.Selected != world.Nobody {
		c.labels.add(label{at: c.position(c.snap.Selected), gap: 14, sides: []side{south, east, west}, priority: priorityFinding, colour: assets.Door, text: "on " + c.SnappedTo})
	}
	if c.Destination == nil || c.snap.Selected == world.Nobody || c.Walking { // drawRoutes shows where a walk ends
		return
	}
	to := c.Camera.ToScreen(*c.Destination, c.viewport)
	c.Line(c.position(c.snap.Selected), to, display.Pen{Color: assets.Text, Width: 1, Dash: 3, Gap: 5})
	c.Mark(display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 9}, to, assets.Text)
	c.labels.add(label{at: to, gap: 10, priority: priorityFocus, colour: assets.Text, text: "release to teleport"})
}

func drawScaleBar(c *canvas) {
	const longest = 110
	cm := view.FloorNice(longest / c.Camera.PointsPerCm)
	bar := display.R(c.viewport.Min.X+widget.Margin+4, c.viewport.Max.Y-widget.Margin, cm*c.Camera.PointsPerCm, 2)
	text := textfmt.Metres(int32(cm))
	if cm >= 1e5 {
		text = fmt.Sprint(cm/1e5, " km")
	}
	c.Fill(bar, assets.Text)
	c.TextCentred(text, bar.Centre().Sub(display.V(0, 11)), display.Small, assets.Text)
	c.labels.reserve(display.R(bar.Min.X, bar.Min.Y-20, bar.Width(), 24))
}
