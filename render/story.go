package render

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
)

// story tells the selected pawn's tick, beside a view of it from the side.
func (d *drawing) story(r display.Rect) {
	m := d.Snapshot
	if !m.FollowsPawn() {
		d.row(&r, "No pawn to follow", display.Heading, assets.Muted)
		d.paragraph(r, whyNotFollowed(m))
		return
	}
	d.sideView(r.CutRight(min(r.Height(), r.Width()/3)))
	r.CutRight(margin)
	d.heading(&r, m.Focus.Selected, textfmt.Either(m.Solver.Standing, "standing", "in the air")+" · moves in cm", display.Small, assets.Muted)

	type line struct {
		job, move, cause string
		ink              color.NRGBA
	}
	jobs, most := d.SolverJobsRun(m), int(r.Height()/(2*stageHeight-2))
	lines := []line{{"asked", centimetres(jobs[0].Move), "its request, and gravity", assets.Muted}}
	for i, j := range jobs[1:] {
		var causes []string
		for _, k := range j.Contacts {
			causes = append(causes, fmt.Sprintf("%s by %.1f", m.PartyName(k.Party), k.PushCm))
		}
		switch move := centimetres(j.Move); {
		case causes != nil:
			lines = append(lines, line{j.String(), move, "pushed: " + strings.Join(causes, "; "), assets.Band})
		case move != centimetres(jobs[i].Move):
			lines = append(lines, line{j.String(), move, "kept on the floor", assets.Muted})
		case i+2 == d.SolverJob:
			lines = append(lines, line{j.String(), move, "no change", assets.Muted})
		}
	}
	if len(lines) > most {
		lines = slices.Delete(lines, 1, len(lines)-max(most-1, 0))
	}
	for _, l := range lines {
		row := r.CutTop(stageHeight - 1)
		row.Max.X = d.TextRight(l.move, display.V(row.Max.X, row.Centre().Y), display.Small, assets.Text) - 8
		d.line(row, l.job, display.Small, assets.Text)
		row = r.CutTop(stageHeight - 1)
		row.CutLeft(10)
		d.line(row, l.cause, display.Small, l.ink)
	}
}

func centimetres(v geom.Vec) string {
	tidy := func(cm float64) float64 { return math.Round(cm*10)/10 + 0 } // adding 0 makes −0 plain
	return fmt.Sprintf("%.1f, %.1f, %.1f", tidy(v.X), tidy(v.Y), tidy(v.Z))
}

func whyNotFollowed(m *view.Snapshot) string {
	switch {
	case m.Solver == nil:
		return "The solver is off."
	case m.Selected == world.Nobody:
		return "Click an entity that has a shape."
	case m.World.Entities[m.Selected].Shape.Kind == geom.NoShape:
		return m.Focus.Selected + " has no shape, so it collides with nothing. Click one that has."
	case m.World.Bodies[m.Selected].Placed:
		return m.Focus.Selected + " was put here on this tick, with no collision. It joins in on the next."
	}
	return m.Focus.Selected + " has fallen off the level. Drag it back on."
}
