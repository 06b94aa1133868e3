package render

import (
	"cmp"
	"fmt"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
)

// canvas draws the world from above.
type canvas struct {
	*drawing
	m       *Moment
	taken   int // worker steps, as Scene.Inside
	view    display.Rect
	labels  labels
	thinned bool // a ration has run out
}

func (d *drawing) canvases(r display.Rect, views []display.Rect) {
	d.Fill(r, assets.Background)
	if r.Height() > views[0].Height() {
		d.legend(r.CutBottom(legendHeight))
	}
	d.subtitle = d.layOutSubtitle(r)
	first := canvas{drawing: d, m: d.Moment, taken: d.taken(), view: views[0]}
	if len(views) == 1 || d.Rival == nil {
		first.draw(nil)
	} else {
		d.Fill(display.R(views[0].Max.X, r.Min.Y, views[1].Min.X-views[0].Max.X, r.Height()), assets.Lit)
		first.draw(&d.Side)
		second := canvas{drawing: d, m: d.Rival.Moment, view: views[1]}
		second.draw(d.Rival)
	}
	d.Clip(r)
	d.subtitle.draw(d.List)
}

// draw draws one view, headed by its side if there are two.
func (c *canvas) draw(side *Side) {
	d, view := c.drawing, c.view
	if view.Empty() {
		return
	}
	d.Clip(view)
	watching := c.m.observer != world.Nobody && !c.m.Focus.Solve && c.m.shows(&c.m.World.Bodies[c.m.observer])

	c.backdrop()
	c.relief()
	if d.Layers[Cells] {
		c.cells()
	}
	if watching && d.Layers[Range] {
		c.ranges()
	}
	if watching && d.Layers[Sight] {
		c.shadows()
	}
	c.studies()
	if watching && d.Layers[Rings] {
		c.rings()
	}
	c.obstacles()
	if d.Layers[Extents] {
		c.extents()
	}
	if watching && d.Layers[Links] {
		c.links()
	}
	var caption string
	switch {
	case c.m.Focus.Solve:
		caption = c.pawn()
	case c.m == d.Moment && (c.taken > 0 || d.Worker != nil):
		caption = c.belief()
	case d.Client:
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
		c.heading(view.CutTop(30), side)
	}
	caption = cmp.Or(caption, c.studyCaption(), c.remark())
	if caption != "" {
		c.caption(view, caption)
	}
	c.labels.reserve(d.subtitle.card)
	if d.Layers[Labels] {
		c.labels.draw(d.List, c.view)
	}
}

func (c *canvas) heading(r display.Rect, side *Side) {
	c.Fill(r, assets.Fade(assets.Panel, 0.9))
	x := c.Text(side.Moment.Config.Ranges.Strategy.Title(), display.V(r.Min.X+margin, r.Centre().Y), Heading, assets.Text)
	tally, ink := Tally(&side.Timeline)
	c.Text(tally, display.V(x+margin, r.Centre().Y), Body, ink)
	c.labels.reserve(r)
}

// signpost points the way to an observer that is out of view.
func (c *canvas) signpost() {
	if at := c.at(c.m.observer); !c.view.Holds(at) {
		room := c.view.Inset(16)
		room.CutBottom(30) // for the scale bar
		edge := room.Clamp(at)
		way := towards(at.Sub(edge))
		form := map[side]display.Form{north: display.Up, south: display.Down, east: display.Right, west: display.Left}[way[0]]
		c.Mark(display.Mark{Form: form, Radius: 6}, edge, assets.Player)
		c.labels.add(label{at: edge, gap: 8, priority: forFocus, ink: assets.Player, text: c.m.Focus.Observer + " is this way" + textfmt.Either(c.Interactive, " (F fits)", "")})
	}
}

func (c *canvas) at(s world.Slot) display.Vec {
	return c.Camera.Screen(c.m.World.Bodies[s].Pos, c.view)
}

func (c *canvas) points(cm int32) float64 { return float64(cm) * c.Camera.perCm }

func (c *canvas) offset(from display.Vec, xCm, yCm float64) display.Vec {
	return from.Add(display.V(xCm, -yCm).Mul(c.Camera.perCm))
}

func (c *canvas) destination() {
	if c.Snapped != "" && c.m.selected != world.Nobody {
		c.labels.add(label{at: c.at(c.m.selected), gap: 14, sides: []side{south, east, west}, priority: forFindings, ink: assets.Door, text: "on " + c.Snapped})
	}
	if c.Destination == nil || c.m.selected == world.Nobody {
		return
	}
	to := c.Camera.Screen(*c.Destination, c.view)
	c.Line(c.at(c.m.selected), to, display.Pen{Color: assets.Text, Width: 1, Dash: 3, Gap: 5})
	c.Mark(display.Mark{Form: display.Round, Body: display.Hollow, Radius: 9}, to, assets.Text)
	c.labels.add(label{at: to, gap: 10, priority: forFocus, ink: assets.Text, text: textfmt.Either(c.Walking, "walks here", "release to teleport")})
}

func (c *canvas) scaleBar() {
	const longest = 110
	cm := roundDown(longest / c.Camera.perCm)
	bar := display.R(c.view.Min.X+margin+4, c.view.Max.Y-margin, cm*c.Camera.perCm, 2)
	text := explain.Metres(int32(cm))
	if cm >= 1e5 {
		text = fmt.Sprint(cm/1e5, " km")
	}
	c.Fill(bar, assets.Text)
	c.Centred(text, bar.Centre().Sub(display.V(0, 11)), Small, assets.Text)
	c.labels.reserve(display.R(bar.Min.X, bar.Min.Y-20, bar.Width(), 24))
}

// roundDown returns the largest 1, 2 or 5 times a power of ten that is at most n.
func roundDown(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, m := range []float64{5, 2} {
		if m*power <= n {
			return m * power
		}
	}
	return power
}
