package render

import (
	"strconv"
	"time"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

var jobTips = [...]string{
	solver.Kinematic:   "Requests and gravity become moves.",
	solver.BroadPhase:  "Clears the pair queues and refills them, one for each pair of shapes. It writes no moves, so nothing swaps.",
	solver.PawnToBlock: "Blocks carry, shove and stop pawns. They are read at their transforms of the tick before.",
	solver.PawnToPawn:  "The lower priority yields, and equals share the push.",
	solver.PawnToWorld: "Has the last word: floors, walls, shut doors, traversals and the battle area.",
}

// chain lists the solver's jobs, in the inspector's place.
func (d *drawing) chain(r display.Rect) {
	trace := d.Snapshot.Solver
	if trace == nil {
		d.row(&r, "The solver is off", display.Heading, assets.Muted)
		d.paragraph(r, "Nothing collides: solver.enabled is false, or this is a log, whose server has solved its positions already.")
		return
	}
	aside := ""
	if d.Interactive {
		aside = "< and > step"
	}
	d.heading(&r, "Solver chain", aside, display.Small, assets.Muted)
	height := min((r.Height()+margin/2)/float64(len(trace.Jobs)+1), rowHeight)
	columns := func(row display.Rect) (name, pairs, took, front display.Rect) {
		front = row.CutRight(42)
		took = row.CutRight(46)
		pairs = row.CutRight(38)
		return row, pairs, took, front
	}
	right := func(cell display.Rect) display.Vec { return display.V(cell.Max.X-6, cell.Centre().Y) }

	_, pairs, took, front := columns(r.CutTop(height))
	d.TextRight("pairs", right(pairs), display.Small, assets.Muted)
	d.TextCentred("front", front.Centre(), display.Small, assets.Muted)
	d.explain(front, "Which buffer of moves is in front after the job, A or B, for capsules, cubes and spheres. A job reads the front and writes the back; the bright ones have just swapped.")
	if d.Interactive { // a picture must be the same every time
		d.TextRight("µs", right(took), display.Small, assets.Muted)
	}

	for i, j := range trace.Jobs {
		row := r.CutTop(height)
		card := display.R(row.Min.X-6, row.Min.Y, row.Width()+12, height)
		ink := assets.Text
		if d.over(card) {
			d.hit.Click, d.hit.Tip = view.SelectSolverJob{Job: i + 1}, jobTips[j.Stage]
			d.FillRounded(card, 3, assets.Lit)
		} else if i+1 == d.SolverJob {
			d.FillRounded(card, 3, assets.Raised)
		}
		if i > 0 && j.Stage != trace.Jobs[i-1].Stage && j.Stage > solver.BroadPhase {
			d.Fill(display.R(row.Min.X, row.Min.Y, row.Width(), 1), assets.Raised)
		}
		switch {
		case i >= len(d.SolverJobsRun(d.Snapshot)):
			ink = assets.Faint
		case len(j.Contacts) > 0:
			ink = assets.Band
			d.Mark(display.Mark{Shape: display.Right, Radius: 3}, display.V(row.Min.X-5, row.Centre().Y), ink)
		case j.Pairs == 0 && j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld:
			ink = assets.Muted
		}
		name, pairs, took, front := columns(row)
		d.line(name, j.String(), display.Small, ink)
		if j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld {
			d.TextRight(strconv.Itoa(j.Pairs), right(pairs), display.Small, ink)
		}
		if d.Interactive {
			d.TextRight(strconv.FormatInt(j.Time.Round(time.Microsecond).Microseconds(), 10), right(took), display.Small, assets.Muted)
		}
		d.fronts(front, j)
	}
}

func (d *drawing) fronts(cell display.Rect, j solver.JobTrace) {
	for i, side := range j.Front {
		ink := assets.Faint
		if j.Writes(geom.Capsule + geom.ShapeKind(i)) {
			ink = assets.Player
		}
		d.TextCentred("AB"[side:side+1], cell.Centre().Add(display.V(float64(i-1)*13, 0)), display.Small, ink)
	}
}
