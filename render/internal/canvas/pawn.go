package canvas

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

func (c *canvas) project(v geom.Vec) display.Vec { return c.Camera.Project(v.X, v.Y, c.viewport) }

// drawPawn draws what the solver's jobs have done to the selected pawn so far.
func drawPawn(c *canvas) (caption string) {
	if !c.snap.FollowsPawn() {
		return ""
	}
	trace, jobs := c.snap.Solver, c.SolverJobsRun(c.snap)
	from, last := c.project(trace.From), jobs[len(jobs)-1]
	caption = fmt.Sprintf("Dashed arrow: the requested move. Solid arrow: the move after %[2]v. Both are drawn %[1]d times longer.", view.SolverArrowScale, last.Job)
	if c.SolverJob == 0 {
		caption = fmt.Sprintf("Dashed arrow: the requested move. Solid arrow: the final move. Both are drawn %d times longer.", view.SolverArrowScale)
	}
	if last.Stage == solver.PawnToWorld && len(trace.Faces) > 0 {
		drawSampledFaces(c)
		caption += fmt.Sprintf("\nOutlines: %s that the solver tested, from %s (dotted).",
			textfmt.Count(len(trace.Faces), "triangle"), textfmt.Count(len(trace.Leaves), "octree node"))
	}
	if last.Stage >= solver.BroadPhase && len(trace.Pairs) > 0 {
		drawBroadPhasePairs(c, from)
		caption += "\nPink lines: " + textfmt.Count(len(trace.Pairs), "pair") + " from the broad phase."
	}

	footprint := c.snap.World.Entities[c.snap.Selected].Footprint
	c.footprint(c.project(trace.From.Add(last.Move)), footprint, assets.Fade(assets.Player, 0.12), display.Pen{Color: assets.Player, Width: 1.4})
	c.Arrow(from, c.project(trace.From.Add(jobs[0].Move.Scale(view.SolverArrowScale))), display.Pen{Color: assets.Text, Width: 1.4, Dash: 4, Gap: 3})
	c.Arrow(from, c.project(trace.From.Add(last.Move.Scale(view.SolverArrowScale))), display.Pen{Color: assets.Player, Width: 2.4})
	for i, j := range jobs {
		for _, contact := range j.Contacts {
			if c.SolverJob == 0 || i+1 == c.SolverJob {
				drawContact(c, contact, footprint)
			}
		}
	}
	return caption
}

func drawSampledFaces(c *canvas) {
	for _, leaf := range c.snap.Solver.Leaves {
		box := display.Rect{Min: c.project(geom.Vec{X: leaf.Min.X, Y: leaf.Max.Y}), Max: c.project(geom.Vec{X: leaf.Max.X, Y: leaf.Min.Y})}
		c.Outline(box.Inset(-2).Corners(), display.Pen{Color: assets.Fade(assets.Text, 0.45), Width: 1, Dash: 1.5, Gap: 4})
	}
	for _, face := range c.snap.Solver.Faces {
		t := c.snap.World.Level.Triangle(int32(face.Index))
		pen := display.Pen{Color: assets.Fade(assets.Seen, 0.5), Width: 1}
		if face.Kind == solver.WallFace {
			pen = display.Pen{Color: assets.Door, Width: 1.6}
		}
		c.Outline([]display.Vec{c.project(t[0]), c.project(t[1]), c.project(t[2])}, pen)
	}
}

func drawBroadPhasePairs(c *canvas, from display.Vec) {
	for _, p := range c.snap.Solver.Pairs {
		var to display.Vec
		if p.Kind == solver.OtherPawn {
			to = c.position(world.Slot(p.Index))
		} else {
			to = c.Camera.ToScreen(c.snap.World.Obstacles[p.Index].ReadAt, c.viewport)
		}
		c.Line(from, to, display.Pen{Color: assets.Fade(assets.Extent, 0.8), Width: 1.2})
	}
}

// drawContact draws a push as an arrow that ends on the side of the pawn.
func drawContact(c *canvas, k solver.Contact, f geom.Footprint) {
	direction := k.Normal.Flat()
	if direction.Len() < 0.2 {
		return // the push is almost vertical, so only the side view can show it
	}
	far := direction.Unit().Scale(-100 * float64(f.ExtentCm()))
	x, y := f.Nearest(int64(far.X), int64(far.Y))
	tip := c.project(k.At.Add(geom.Vec{X: x, Y: y}))
	along := display.V(direction.X, -direction.Y).Unit()
	tail := tip.Sub(along.Mul(max(k.PushCm*view.SolverArrowScale*c.Camera.PointsPerCm, 14)))
	c.Arrow(tail, tip, display.Pen{Color: assets.Band, Width: 2})
	c.labels.add(label{at: tail, gap: 2, sides: append(sidesAlong(along.Mul(-1))[:1], sidesAlong(along.Perpendicular())...), priority: priorityFocus, colour: assets.Band,
		text: fmt.Sprintf("%s: %.1f cm", c.Truncate(c.snap.PartyName(k.Party), display.Small, 200), k.PushCm)})
}
