package render

import (
	"fmt"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// A tick's move is too short to see, so arrows are this many times as long.
const arrowScale = 4

func (c *canvas) spot(v geom.Vec) display.Vec { return c.Camera.Project(v.X, v.Y, c.viewport) }

// pawn draws what the jobs so far have had to do with the selected pawn.
func (c *canvas) pawn() (caption string) {
	if !c.m.FollowsPawn() {
		return ""
	}
	trace, jobs := c.m.Solver, c.SolverJobsRun(c.m)
	from, last := c.spot(trace.From), jobs[len(jobs)-1]
	caption = fmt.Sprintf("Arrows are %d times the move: dashed as asked, solid after %v.", arrowScale, last.Job)
	if c.SolverJob == 0 {
		caption = fmt.Sprintf("Arrows are %d times the move: dashed as asked, solid as it went.", arrowScale)
	}
	if last.Stage == solver.PawnToWorld && len(trace.Faces) > 0 {
		c.samples()
		caption += fmt.Sprintf("\nOutlined: %s sampled, from %s of the octrees (dotted).",
			textfmt.Count(len(trace.Faces), "triangle"), textfmt.Count(len(trace.Leaves), "node"))
	}
	if last.Stage >= solver.BroadPhase && len(trace.Pairs) > 0 {
		c.pairs(from)
		caption += "\nPink lines: " + textfmt.Count(len(trace.Pairs), "pair") + " from the broad phase."
	}

	footprint := c.m.World.Entities[c.m.Selected].Footprint
	c.footprint(c.spot(trace.From.Add(last.Move)), footprint, assets.Fade(assets.Player, 0.12), display.Pen{Color: assets.Player, Width: 1.4})
	c.arrowTo(from, c.spot(trace.From.Add(jobs[0].Move.Scale(arrowScale))), display.Pen{Color: assets.Text, Width: 1.4, Dash: 4, Gap: 3})
	c.arrowTo(from, c.spot(trace.From.Add(last.Move.Scale(arrowScale))), display.Pen{Color: assets.Player, Width: 2.4})
	for i, j := range jobs {
		for _, contact := range j.Contacts {
			if c.SolverJob == 0 || i+1 == c.SolverJob {
				c.contact(contact, footprint)
			}
		}
	}
	return caption
}

func (c *canvas) samples() {
	for _, leaf := range c.m.Solver.Leaves {
		box := display.Rect{Min: c.spot(geom.Vec{X: leaf.Min.X, Y: leaf.Max.Y}), Max: c.spot(geom.Vec{X: leaf.Max.X, Y: leaf.Min.Y})}
		c.Outline(box.Inset(-2).Corners(), display.Pen{Color: assets.Fade(assets.Text, 0.45), Width: 1, Dash: 1.5, Gap: 4})
	}
	for _, face := range c.m.Solver.Faces {
		t := c.m.World.Level.Triangle(int32(face.Index))
		pen := display.Pen{Color: assets.Fade(assets.Seen, 0.5), Width: 1}
		if face.Kind == solver.WallFace {
			pen = display.Pen{Color: assets.Door, Width: 1.6}
		}
		c.Outline([]display.Vec{c.spot(t[0]), c.spot(t[1]), c.spot(t[2])}, pen)
	}
}

func (c *canvas) pairs(from display.Vec) {
	for _, p := range c.m.Solver.Pairs {
		var to display.Vec
		if p.Kind == solver.OtherPawn {
			to = c.at(world.Slot(p.Index))
		} else {
			to = c.Camera.ToScreen(c.m.World.Obstacles[p.Index].ReadAt, c.viewport)
		}
		c.Line(from, to, display.Pen{Color: assets.Fade(assets.Extent, 0.8), Width: 1.2})
	}
}

// contact draws a push, ending where it meets the pawn's side.
func (c *canvas) contact(k solver.Contact, f geom.Footprint) {
	way := k.Normal.Flat()
	if way.Len() < 0.2 {
		return // it shows in the side view
	}
	far := way.Unit().Scale(-100 * float64(f.ExtentCm()))
	x, y := f.Nearest(int64(far.X), int64(far.Y))
	tip := c.spot(k.At.Add(geom.Vec{X: x, Y: y}))
	along := display.V(way.X, -way.Y).Unit()
	tail := tip.Sub(along.Mul(max(k.PushCm*arrowScale*c.Camera.PointsPerCm, 14)))
	c.arrowTo(tail, tip, display.Pen{Color: assets.Band, Width: 2})
	c.labels.add(label{at: tail, gap: 2, sides: append(towards(along.Mul(-1))[:1], towards(along.Perpendicular())...), priority: forFocus, ink: assets.Band,
		text: fmt.Sprintf("%s: %.1f cm", c.Truncate(c.m.PartyName(k.Party), display.Small, 200), k.PushCm)})
}
