package render

import (
	"cmp"
	"fmt"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// canvas draws the world from above.
type canvas struct {
	*drawing
	m        *view.Snapshot
	taken    int // worker steps, as Scene.Inside
	viewport display.Rect
	labels   labels
	thinned  bool // a ration has run out
}

func (d *drawing) canvases(r display.Rect, views []display.Rect) {
	d.Fill(r, assets.Background)
	if r.Height() > views[0].Height() {
		d.legend(r.CutBottom(legendHeight))
	}
	d.subtitle = d.layOutSubtitle(r)
	first := canvas{drawing: d, m: d.Snapshot, taken: d.StepsTaken(), viewport: views[0]}
	if len(views) == 1 || d.Comparison == nil {
		first.draw(nil)
	} else {
		d.Fill(display.R(views[0].Max.X, r.Min.Y, views[1].Min.X-views[0].Max.X, r.Height()), assets.Lit)
		first.draw(&d.RunView)
		second := canvas{drawing: d, m: d.Comparison.Snapshot, viewport: views[1]}
		second.draw(d.Comparison)
	}
	d.Clip(r)
	d.subtitle.draw(d.List)
}

// draw draws one view, headed by its side if there are two.
func (c *canvas) draw(side *view.RunView) {
	d, viewport := c.drawing, c.viewport
	if viewport.Empty() {
		return
	}
	d.Clip(viewport)
	watching := c.m.Observer != world.Nobody && !c.m.Focus.TraceSolver && c.m.Shows(&c.m.World.Bodies[c.m.Observer])

	c.backdrop()
	c.relief()
	if d.Layers[view.LayerCells] {
		c.cells()
	}
	if watching && d.Layers[view.LayerRange] {
		c.ranges()
	}
	if watching && d.Layers[view.LayerSight] {
		c.shadows()
	}
	c.studies()
	if watching && d.Layers[view.LayerRings] {
		c.rings()
	}
	c.obstacles()
	if d.Layers[view.LayerExtents] {
		c.extents()
	}
	if watching && d.Layers[view.LayerLinks] {
		c.links()
	}
	var caption string
	_, showsWorker := d.Mode.Worker()
	switch {
	case c.m.Focus.TraceSolver:
		caption = c.pawn()
	case c.m == d.Snapshot && (c.taken > 0 || showsWorker):
		caption = c.belief()
	case d.Mode == view.ModeClient:
		caption = c.clientBelief()
	}
	c.standingFindings()
	if watching {
		c.pair()
		c.signpost()
	}
	c.attacks()
	c.entities()
	c.destination()
	c.scaleBar()
	c.gauge()

	if side != nil {
		c.heading(viewport.CutTop(30), side)
	}
	caption = cmp.Or(caption, c.studyCaption(), c.remark())
	if caption != "" {
		c.caption(viewport, caption)
	}
	c.labels.reserve(d.subtitle.card)
	if d.Layers[view.LayerLabels] {
		c.labels.draw(d.List, c.viewport)
	}
}

func (c *canvas) heading(r display.Rect, side *view.RunView) {
	c.Fill(r, assets.Fade(assets.Panel, 0.9))
	x := c.Text(side.Snapshot.Config.Ranges.Strategy.Title(), display.V(r.Min.X+margin, r.Centre().Y), display.Heading, assets.Text)
	tally, ink := side.FindingSummary()
	c.Text(tally, display.V(x+margin, r.Centre().Y), display.Body, ink)
	c.labels.reserve(r)
}

// signpost points the way to an observer that is out of view.
func (c *canvas) signpost() {
	if at := c.at(c.m.Observer); !c.viewport.Contains(at) {
		room := c.viewport.Inset(16)
		room.CutBottom(30) // for the scale bar
		edge := room.Clamp(at)
		way := towards(at.Sub(edge))
		form := map[side]display.Shape{north: display.Up, south: display.Down, east: display.Right, west: display.Left}[way[0]]
		c.Mark(display.Mark{Shape: form, Radius: 6}, edge, assets.Player)
		c.labels.add(label{at: edge, gap: 8, priority: forFocus, ink: assets.Player, text: c.m.Focus.Observer + " is this way" + textfmt.Either(c.Interactive, " (F fits)", "")})
	}
}

func (c *canvas) at(s world.Slot) display.Vec {
	return c.Camera.ToScreen(c.m.World.Bodies[s].Pos, c.viewport)
}

func (c *canvas) points(cm int32) float64 { return float64(cm) * c.Camera.PointsPerCm }

func (c *canvas) offset(from display.Vec, xCm, yCm float64) display.Vec {
	return from.Add(display.V(xCm, -yCm).Mul(c.Camera.PointsPerCm))
}

func (c *canvas) destination() {
	if c.SnappedTo != "" && c.m.Selected != world.Nobody {
		c.labels.add(label{at: c.at(c.m.Selected), gap: 14, sides: []side{south, east, west}, priority: forFindings, ink: assets.Door, text: "on " + c.SnappedTo})
	}
	if c.Destination == nil || c.m.Selected == world.Nobody {
		return
	}
	to := c.Camera.ToScreen(*c.Destination, c.viewport)
	c.Line(c.at(c.m.Selected), to, display.Pen{Color: assets.Text, Width: 1, Dash: 3, Gap: 5})
	c.Mark(display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 9}, to, assets.Text)
	c.labels.add(label{at: to, gap: 10, priority: forFocus, ink: assets.Text, text: textfmt.Either(c.Walking, "walks here", "release to teleport")})
}

func (c *canvas) scaleBar() {
	const longest = 110
	cm := view.FloorNice(longest / c.Camera.PointsPerCm)
	bar := display.R(c.viewport.Min.X+margin+4, c.viewport.Max.Y-margin, cm*c.Camera.PointsPerCm, 2)
	text := explain.Metres(int32(cm))
	if cm >= 1e5 {
		text = fmt.Sprint(cm/1e5, " km")
	}
	c.Fill(bar, assets.Text)
	c.TextCentred(text, bar.Centre().Sub(display.V(0, 11)), display.Small, assets.Text)
	c.labels.reserve(display.R(bar.Min.X, bar.Min.Y-20, bar.Width(), 24))
}
