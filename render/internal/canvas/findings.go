package canvas

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// drawFindings draws a ring around the subject of each open finding. A finding of the observer
// also gets a line, a label, and the cell where the stale replica had the entity.
func drawFindings(c *canvas) {
	const few, maxRings = 12, 300 // more rings than that would only be a blur
	ringed := map[world.Slot]bool{}
	for i := range c.snap.Findings {
		f := &c.snap.Findings[i]
		from, to := c.position(f.Pair.Observer), c.position(f.Pair.Subject)
		own := f.Pair.Observer == c.snap.Observer || f.Layer == world.LayerSolver
		needsRing := len(ringed) < maxRings && c.viewport.Inset(-11).Contains(to)
		if !own && !needsRing && len(c.snap.Findings) > few || !c.showsFinding(f) {
			continue
		}
		final := f
		if f.Layer == world.LayerReported {
			final = c.run.Final(f)
		}
		if reported(c) && final.Tolerated && !own {
			continue
		}
		pen := display.Pen{Color: assets.Finding, Width: 1.4, Dash: 7, Gap: 5}
		if !own {
			pen.Color, pen.Width = assets.Fade(pen.Color, 0.55), 1
		}
		if own || len(c.snap.Findings) <= few {
			c.Line(from, to, pen)
		}
		pen.Dash, pen.Gap = 3, 2.5
		if own || !ringed[f.Pair.Subject] {
			c.Circle(to, 11, pen)
		}
		ringed[f.Pair.Subject] = true
		if own {
			c.labels.add(label{at: to, gap: 12, owner: f.Subject, sides: []side{east, north, south, west}, priority: priorityFinding,
				colour: assets.Finding, text: c.Truncate(f.Subject, display.Small, maxNameWidth) + ": " + c.snap.FindingName(f), detail: c.snap.FindingDuration(final)})
			if f.Subject == c.snap.Focus.Subject || len(c.snap.Findings) <= 2 {
				drawStaleCell(c, f)
			}
		}
	}
}

// showsFinding is false for a finding that is caused by a worker step that has not been taken
// yet.
func (c *canvas) showsFinding(f *oracle.Finding) bool {
	return c.Layers[view.LayerFindings] && c.snap.Shows(&c.snap.World.Bodies[f.Pair.Subject]) && (c.stepsTaken == 0 || c.stepsTaken >= c.snap.CauseStep(f))
}

// hasFindingLine reports whether a finding is drawn for a pair, which then needs no other
// line.
func (c *canvas) hasFindingLine(pair world.Pair) bool {
	return slices.ContainsFunc(c.snap.Findings, func(f oracle.Finding) bool { return f.Pair == pair && c.showsFinding(&f) })
}

func drawStaleCell(c *canvas, f *oracle.Finding) {
	stale := f.Race.Stale
	if !f.Race.Happened() || !stale.From.Present || c.stepsTaken > 0 && c.stepsTaken != c.snap.CauseStep(f) {
		return
	}
	cell := c.cellSquare(stale.From.Cell, 0)
	c.Fill(cell, assets.Fade(assets.Finding, 0.1))
	c.Outline(cell.Corners(), display.Pen{Color: assets.Fade(assets.Finding, 0.7), Width: 1})
	c.labels.add(label{at: cell.Centre(), gap: cell.Width() / 2, sides: []side{south, north, west, east}, priority: priorityFinding, colour: assets.Finding,
		owner: "stale " + c.snap.ID(stale.Entity), text: fmt.Sprintf("worker %d still had %s here", f.Race.Late.Worker, c.snap.ID(stale.Entity)), detail: "on " + c.snap.When(f.From)})
}
