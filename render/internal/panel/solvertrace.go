package panel

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// drawSolverTrace lists how each job changed the selected pawn's move, beside a side view of
// the pawn.
func drawSolverTrace(dc *widget.Context, r display.Rect) {
	snap := dc.Snapshot
	if !snap.FollowsPawn() {
		dc.Row(&r, "No pawn to follow", display.Heading, assets.Muted)
		dc.Paragraph(r, whyNotFollowed(snap))
		return
	}
	drawSideView(dc, r.CutRight(min(r.Height(), r.Width()/3)))
	r.CutRight(widget.Margin)
	dc.Heading(&r, snap.Focus.Selected, textfmt.Either(snap.Solver.Standing, "standing", "in the air")+" · moves in cm", display.Small, assets.Muted)

	type line struct {
		job, move, cause string
		colour           color.NRGBA
	}
	jobs, limit := dc.SolverJobsRun(snap), int(r.Height()/(2*stageHeight-2))
	lines := []line{{"requested", formatMoveCm(jobs[0].Move), "the pawn's request, plus gravity", assets.Muted}}
	for i, j := range jobs[1:] {
		var causes []string
		for _, k := range j.Contacts {
			causes = append(causes, fmt.Sprintf("%s by %.1f", snap.PartyName(k.Party), k.PushCm))
		}
		switch move := formatMoveCm(j.Move); {
		case causes != nil:
			lines = append(lines, line{j.String(), move, "pushed: " + strings.Join(causes, "; "), assets.Band})
		case move != formatMoveCm(jobs[i].Move):
			lines = append(lines, line{j.String(), move, "kept on the floor", assets.Muted})
		case i+2 == dc.SolverJob:
			lines = append(lines, line{j.String(), move, "no change", assets.Muted})
		}
	}
	if len(lines) > limit {
		lines = slices.Delete(lines, 1, len(lines)-max(limit-1, 0))
	}
	for _, l := range lines {
		row := r.CutTop(stageHeight - 1)
		row.Max.X = dc.TextRight(l.move, display.V(row.Max.X, row.Centre().Y), display.Small, assets.Text) - 8
		dc.Label(row, l.job, display.Small, assets.Text)
		row = r.CutTop(stageHeight - 1)
		row.CutLeft(10)
		dc.Label(row, l.cause, display.Small, l.colour)
	}
}

func formatMoveCm(v geom.Vec) string {
	round := func(cm float64) float64 { return math.Round(cm*10)/10 + 0 } // adding 0 turns −0 into 0
	return fmt.Sprintf("%.1f, %.1f, %.1f", round(v.X), round(v.Y), round(v.Z))
}

func whyNotFollowed(snap *view.Snapshot) string {
	switch {
	case snap.Solver == nil:
		return "The solver is off."
	case snap.Selected == world.Nobody:
		return "Click an entity that has a shape."
	case snap.World.Entities[snap.Selected].Shape.Kind == geom.NoShape:
		return snap.Focus.Selected + " has no shape, so it collides with nothing. Click an entity that has a shape."
	case snap.World.Bodies[snap.Selected].Placed:
		return snap.Focus.Selected + " was placed here on this tick, without collision. It will collide from the next tick."
	}
	return snap.Focus.Selected + " has fallen off the level. Drag it back on."
}
