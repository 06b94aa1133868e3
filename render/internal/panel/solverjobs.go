package panel

import (
	"strconv"
	"time"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

var jobTips = [...]string{
	solver.Kinematic:   "Turns each pawn's request, and gravity, into a move.",
	solver.BroadPhase:  "Clears and refills the queues of pairs that may collide. There is one queue for each combination of shapes. This job writes no moves, so no buffer is swapped.",
	solver.PawnToBlock: "Blocks carry, push and stop pawns. This job uses each block's transform from the previous tick.",
	solver.PawnToPawn:  "The pawn with the lower priority is pushed away. Pawns of equal priority share the push.",
	solver.PawnToWorld: "Applies floors, walls, shut doors, traversals and the battle area. This stage runs last, so it overrides the others.",
}

// drawSolverJobs lists the solver's jobs, in the order in which they run.
func drawSolverJobs(dc *widget.Context, r display.Rect) {
	trace := dc.Snapshot.Solver
	if trace == nil {
		dc.Row(&r, "The solver is off", display.Heading, assets.Muted)
		dc.Paragraph(r, "Nothing collides. Either solver.enabled is false, or this is a log, in which the server has already resolved collisions.")
		return
	}
	rightText := ""
	if dc.Interactive {
		rightText = "step with < and >"
	}
	dc.Heading(&r, "Solver chain", rightText, display.Small, assets.Muted)
	height := min((r.Height()+widget.Margin/2)/float64(len(trace.Jobs)+1), widget.RowHeight)
	columns := func(row display.Rect) (name, pairs, elapsed, front display.Rect) {
		front = row.CutRight(42)
		elapsed = row.CutRight(46)
		pairs = row.CutRight(38)
		return row, pairs, elapsed, front
	}
	right := func(cell display.Rect) display.Vec { return display.V(cell.Max.X-6, cell.Centre().Y) }

	_, pairs, elapsed, front := columns(r.CutTop(height))
	dc.TextRight("pairs", right(pairs), display.Small, assets.Muted)
	dc.TextCentred("front", front.Centre(), display.Small, assets.Muted)
	dc.Tooltip(front, "Moves are double-buffered: a job reads the front buffer and writes the back buffer. The letters say which buffer, A or B, is in front after the job, for capsules, cubes and spheres. A bright letter means that this job swapped the buffers.")
	if dc.Interactive { // measured times would make exported pictures differ between runs
		dc.TextRight("µs", right(elapsed), display.Small, assets.Muted)
	}

	for i, j := range trace.Jobs {
		row := r.CutTop(height)
		card := display.R(row.Min.X-6, row.Min.Y, row.Width()+12, height)
		colour := assets.Text
		if dc.Hovers(card) {
			dc.Hit.Click, dc.Hit.Tip = view.SelectSolverJob{Job: i + 1}, jobTips[j.Stage]
			dc.FillRounded(card, 3, assets.Lit)
		} else if i+1 == dc.SolverJob {
			dc.FillRounded(card, 3, assets.Raised)
		}
		if i > 0 && j.Stage != trace.Jobs[i-1].Stage && j.Stage > solver.BroadPhase {
			dc.Fill(display.R(row.Min.X, row.Min.Y, row.Width(), 1), assets.Raised)
		}
		switch {
		case i >= len(dc.SolverJobsRun(dc.Snapshot)):
			colour = assets.Faint
		case len(j.Contacts) > 0:
			colour = assets.Band
			dc.Mark(display.Mark{Shape: display.Right, Radius: 3}, display.V(row.Min.X-5, row.Centre().Y), colour)
		case j.Pairs == 0 && j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld:
			colour = assets.Muted
		}
		name, pairs, elapsed, front := columns(row)
		name.Max.X += 14 // a count seldom fills its column
		dc.Label(name, j.String(), display.Small, colour)
		if j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld {
			dc.TextRight(strconv.Itoa(j.Pairs), right(pairs), display.Small, colour)
		}
		if dc.Interactive {
			dc.TextRight(strconv.FormatInt(j.Time.Round(time.Microsecond).Microseconds(), 10), right(elapsed), display.Small, assets.Muted)
		}
		drawFrontBuffers(dc, front, j)
	}
}

func drawFrontBuffers(dc *widget.Context, cell display.Rect, j solver.JobTrace) {
	for i, side := range j.Front {
		colour := assets.Faint
		if j.Writes(geom.Capsule + geom.ShapeKind(i)) {
			colour = assets.Player
		}
		dc.TextCentred("AB"[side:side+1], cell.Centre().Add(display.V(float64(i-1)*13, 0)), display.Small, colour)
	}
}
