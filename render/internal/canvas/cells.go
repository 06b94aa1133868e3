package canvas

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// drawCells draws the grid. For a server, that is the grid of the rule, if the rule has any.
func drawCells(c *canvas) {
	const closest = 6
	cellCm := c.snap.Config.Ranges.CellCm
	grid := &audit.Grid{CellCm: [2]int32{cellCm, cellCm}}
	if reported(c) {
		grid = c.snap.Server.Boundary.Grid
	}
	if grid == nil || c.toPoints(min(grid.CellCm[0], grid.CellCm[1])) < closest {
		return
	}
	pitchX, pitchY := c.toPoints(grid.CellCm[0]), c.toPoints(grid.CellCm[1])
	colour := assets.Fade(assets.Text, min(pitchX/400, 0.075))
	line := func(axis int, cm float64, round func(float64) float64) float64 {
		origin, size := float64(grid.OriginCm[axis]), float64(grid.CellCm[axis])
		return origin + round((cm-origin)/size)*size
	}
	left, top := c.Camera.Unproject(c.viewport.Min, c.viewport)
	first := c.Camera.Project(line(0, left, math.Ceil), line(1, top, math.Floor), c.viewport)
	for x := first.X; x < c.viewport.Max.X; x += pitchX {
		c.Fill(display.R(x-0.5, c.viewport.Min.Y, 1, c.viewport.Height()), colour)
	}
	for y := first.Y; y < c.viewport.Max.Y; y += pitchY {
		c.Fill(display.R(c.viewport.Min.X, y-0.5, c.viewport.Width(), 1), colour)
	}
}

// cellSquare returns the screen area of all the cells that are at most k cells from cell.
func (c *canvas) cellSquare(cell ranges.Cell, k int64) display.Rect {
	size := float64(c.snap.Config.Ranges.CellCm)
	centre := c.Camera.Project((float64(cell.X)+0.5)*size, (float64(cell.Y)+0.5)*size, c.viewport)
	return display.Around(centre, (float64(k)+0.5)*size*c.Camera.PointsPerCm)
}

// drawRange draws the observer's ObservableRange: the cells in which an entity with no extent
// is a candidate. If the subject's extent makes its range wider, the subject gets a square of
// its own.
func drawRange(c *canvas) {
	rule := c.snap.RangeRule()
	outline := func(s world.Slot, k int64, name string, colour color.NRGBA) display.Rect {
		r := c.cellSquare(c.snap.Cell(s), k)
		c.Outline(r.Corners(), display.Pen{Color: assets.Fade(colour, 0.7), Width: 1.2, Dash: 2, Gap: 4})
		if inView := r.Intersect(c.viewport); inView.Width() > 180 && r.Min.Y > c.viewport.Min.Y {
			c.labels.add(label{at: inView.Min.Add(display.V(0, 12)), sides: []side{east}, priority: priorityRing, colour: colour,
				text: name + ", " + textfmt.Count(int(k), "cell")})
		}
		return r
	}
	k := rule.Cells(0)
	c.Fill(outline(c.snap.Observer, k, "observable range", assets.Player), assets.Fade(assets.Player, 0.04))
	c.Fill(c.cellSquare(c.snap.Cell(c.snap.Observer), 0), assets.Fade(assets.Player, 0.09))
	if s := c.snap.Subject; s != world.Nobody {
		if own := rule.Cells(c.snap.World.RangeExtentCm(s)); own != k {
			outline(s, own, "range of "+c.snap.ID(s), assets.Extent)
		}
	}
}
