package render

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

func (c *canvas) cells() {
	const closest = 6
	size := float64(c.m.Config.Ranges.CellCm)
	pitch := size * c.Camera.perCm
	if pitch < closest {
		return
	}
	ink := assets.Fade(assets.Text, min(pitch/400, 0.075))
	left, top := c.Camera.ground(c.view.Min, c.view)
	first := c.Camera.project(math.Ceil(left/size)*size, math.Floor(top/size)*size, c.view)
	for x := first.X; x < c.view.Max.X; x += pitch {
		c.Fill(display.R(x-0.5, c.view.Min.Y, 1, c.view.Height()), ink)
	}
	for y := first.Y; y < c.view.Max.Y; y += pitch {
		c.Fill(display.R(c.view.Min.X, y-0.5, c.view.Width(), 1), ink)
	}
}

// square returns the cells within k of one.
func (c *canvas) square(cell ranges.Cell, k int64) display.Rect {
	size := float64(c.m.Config.Ranges.CellCm)
	centre := c.Camera.project((float64(cell.X)+0.5)*size, (float64(cell.Y)+0.5)*size, c.view)
	return display.Around(centre, (float64(k)+0.5)*size*c.Camera.perCm)
}

// ranges draws the cells in which a point is in range of the observer. A
// subject whose extent gives it a wider range gets a square of its own.
func (c *canvas) ranges() {
	rule := c.m.rule()
	outline := func(s world.Slot, k int64, name string, ink color.NRGBA) display.Rect {
		r := c.square(c.m.cell(s), k)
		c.Outline(r.Corners(), display.Pen{Color: assets.Fade(ink, 0.7), Width: 1.2, Dash: 2, Gap: 4})
		if inView := r.Intersect(c.view); inView.Width() > 180 && r.Min.Y > c.view.Min.Y {
			c.labels.add(label{at: inView.Min.Add(display.V(0, 12)), sides: []side{east}, priority: forRings, ink: ink,
				text: name + ", " + textfmt.Count(int(k), "cell")})
		}
		return r
	}
	k := rule.Cells(0)
	c.Fill(outline(c.m.observer, k, "observable range", assets.Player), assets.Fade(assets.Player, 0.04))
	c.Fill(c.square(c.m.cell(c.m.observer), 0), assets.Fade(assets.Player, 0.09))
	if s := c.m.subject; s != world.Nobody {
		if own := rule.Cells(c.m.World.Bodies[s].ExtentCm); own != k {
			outline(s, own, "range of "+c.m.id(s), assets.Extent)
		}
	}
}
