// Package canvas draws the world from above. The picture is built from the table in
// layers.go, from the bottom layer to the top.
package canvas

import (
	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/terrain"
	"aoiviz/render/internal/widget"
)

// canvas is the state of drawing one viewport.
type canvas struct {
	*widget.Context
	viewport   display.Rect
	run        *view.RunView  // the Scene's own run, or its Comparison
	snap       *view.Snapshot // run.Snapshot
	stepsTaken int            // as [view.Scene.StepsTaken]; always 0 for the Comparison
	split      bool           // there is another viewport beside this one
	terrain    *terrain.Cache

	// Lower layers leave these for the top layers to draw.
	labels  labelPlacer
	caption string
	culled  bool // an overdrawBudget has run out
}

// Draw fills r with one or two viewports. Any room below the viewports holds the legend.
func Draw(dc *widget.Context, r display.Rect, viewports []display.Rect, cache *terrain.Cache) {
	dc.Fill(r, assets.Background)
	area := r
	var sceneLegend legend
	if r.Height() > viewports[0].Height() {
		layOutLegend(dc, r.CutBottom(LegendHeight), legendItems(dc.Snapshot)).draw(dc)
		sceneLegend = layOutSceneLegend(dc, r)
	}
	subtitle := layOutSubtitle(dc, r)
	split := len(viewports) == 2 && dc.Comparison != nil
	draw := func(run *view.RunView, viewport display.Rect, stepsTaken int) {
		c := canvas{Context: dc, viewport: viewport, run: run, snap: run.Snapshot, stepsTaken: stepsTaken, split: split, terrain: cache}
		c.labels.reserve(subtitle.card)
		c.labels.reserve(sceneLegend.row)
		c.drawLayers()
	}
	if split {
		dc.Fill(display.R(viewports[0].Max.X, r.Min.Y, viewports[1].Min.X-viewports[0].Max.X, r.Height()), assets.Lit)
	}
	draw(&dc.RunView, viewports[0], dc.StepsTaken())
	dc.OnScroll(area, view.ZoomCanvas{Viewport: viewports[0]})
	if split {
		draw(dc.Comparison, viewports[1], 0)
		dc.OnScroll(viewports[1], view.ZoomCanvas{Viewport: viewports[1]})
	}
	dc.Clip(r)
	sceneLegend.draw(dc)
	subtitle.draw(dc.List)
}

// position returns where an entity is on the screen.
func (c *canvas) position(s world.Slot) display.Vec {
	return c.Camera.ToScreen(c.snap.World.Bodies[s].Pos, c.viewport)
}

// toPoints converts a length on the ground to a length on the screen.
func (c *canvas) toPoints(cm int32) float64 { return float64(cm) * c.Camera.PointsPerCm }

// offset returns the screen position that is a distance east and north of another.
func (c *canvas) offset(from display.Vec, xCm, yCm float64) display.Vec {
	return from.Add(display.V(xCm, -yCm).Mul(c.Camera.PointsPerCm))
}
