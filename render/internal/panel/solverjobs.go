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
	solver.Kinematic:   "Requests and gravity become moves.",
	solver.BroadPhase:  "Clears the pair queues and refills them, one for each pair of shapes. It writes no moves, so nothing swaps.",
	solver.PawnToBlock: "Blocks carry, shove and stop pawns. They are read at their transforms of the tick before.",
	solver.PawnToPawn:  "The lower priority yields, and equals share the push.",
	solver.PawnToWorld: "Has the last word: floors, walls, shut doors, traversals and the battle area.",
}

// drawSolverJobs lists the solver's jobs, in the order in which they run.
func drawSolverJobs(dc *widget.Context, r display.Rect) {
	trace := dc.Snapshot.Solver
	if trace == nil {
		dc.Row(&r, "The solver is off", display.Heading, assets.Muted)
		dc.Paragraph(r, "Nothing collides: solver.enabled is false, or this is a log, whose server has solved its positions already.")
		return
	}
	rightText := ""
	if dc.Interactive {
		rightText = "< and > step"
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
	dc.Tooltip(front, "Which buffer of moves is in front after the job, A or B, for capsules, cubes and spheres. A job reads the front and writes the back; the bright ones have just swapped.")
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
