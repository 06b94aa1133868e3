package panel

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// DrawInside shows the inside of one tick. What that means depends on the mode.
func DrawInside(dc *widget.Context, r display.Rect) {
	dc.Fill(r, assets.Panel)
	dc.Fill(display.R(r.Min.X, r.Min.Y, r.Width(), 1), assets.Raised)
	dc.Fill(display.R(r.Min.X, r.Min.Y, 1, r.Height()), assets.Raised)
	area := r
	dc.OnScroll(area, view.StepThroughTick{})
	r = display.Rect{Min: r.Min.Add(display.V(widget.Margin, 6)), Max: r.Max.Sub(display.V(widget.Margin, 6))}

	switch {
	case dc.Snapshot.Focus.TraceSolver:
		drawSolverTrace(dc, r)
	case dc.Mode == view.ModeClient && dc.StepsTaken() == 0:
		dc.OnScroll(area, drawMessageLog(dc, r))
	default:
		drawWorkerSteps(dc, r)
	}
}
