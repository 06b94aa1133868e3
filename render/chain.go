package render

import (
	"strconv"
	"time"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/internal/display"
)

// jobs returns those that have run, at the point on show.
func (s *Scene) jobs(m *Moment) []solver.JobTrace {
	if s.Job > 0 {
		return m.chain.Jobs[:min(s.Job, len(m.chain.Jobs))]
	}
	return m.chain.Jobs
}

var jobTips = [...]string{
	solver.Kinematic:   "Requests and gravity become moves.",
	solver.BroadPhase:  "Clears the pair queues and refills them, one for each pair of shapes. It writes no moves, so nothing swaps.",
	solver.PawnToBlock: "Blocks carry, shove and stop pawns. They are read at their transforms of the tick before.",
	solver.PawnToPawn:  "The lower priority yields, and equals share the push.",
	solver.PawnToWorld: "Has the last word: floors, walls, shut doors, traversals and the battle area.",
}

// chain lists the solver's jobs, in the inspector's place.
func (d *drawing) chain(r display.Rect) {
	trace := d.Moment.chain
	if trace == nil {
		d.row(&r, "The solver is off", Heading, assets.Muted)
		d.paragraph(r, "Nothing collides: solver.enabled is false, or this is a log, whose server has solved its positions already.")
		return
	}
	aside := ""
	if d.Interactive {
		aside = "< and > step"
	}
	d.heading(&r, "Solver chain", aside, Small, assets.Muted)
	height := min((r.Height()+margin/2)/float64(len(trace.Jobs)+1), rowHeight)
	columns := func(row display.Rect) (name, pairs, took, front display.Rect) {
		front = row.CutRight(42)
		took = row.CutRight(46)
		pairs = row.CutRight(38)
		return row, pairs, took, front
	}
	right := func(cell display.Rect) display.Vec { return display.V(cell.Max.X-6, cell.Centre().Y) }

	_, pairs, took, front := columns(r.CutTop(height))
	d.Ending("pairs", right(pairs), Small, assets.Muted)
	d.Centred("front", front.Centre(), Small, assets.Muted)
	d.explain(front, "Which buffer of moves is in front after the job, A or B, for capsules, cubes and spheres. A job reads the front and writes the back; the bright ones have just swapped.")
	if d.Interactive { // a picture must be the same every time
		d.Ending("µs", right(took), Small, assets.Muted)
	}

	for i, j := range trace.Jobs {
		row := r.CutTop(height)
		card := display.R(row.Min.X-6, row.Min.Y, row.Width()+12, height)
		ink := assets.Text
		if d.over(card) {
			d.hot.Job, d.hot.Tip = i+1, jobTips[j.Stage]
			d.Rounded(card, 3, assets.Lit)
		} else if i+1 == d.Job {
			d.Rounded(card, 3, assets.Raised)
		}
		if i > 0 && j.Stage != trace.Jobs[i-1].Stage && j.Stage > solver.BroadPhase {
			d.Fill(display.R(row.Min.X, row.Min.Y, row.Width(), 1), assets.Raised)
		}
		switch {
		case i >= len(d.jobs(d.Moment)):
			ink = assets.Faint
		case len(j.Contacts) > 0:
			ink = assets.Band
			d.Mark(display.Mark{Form: display.Right, Radius: 3}, display.V(row.Min.X-5, row.Centre().Y), ink)
		case j.Pairs == 0 && j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld:
			ink = assets.Muted
		}
		name, pairs, took, front := columns(row)
		d.line(name, j.String(), Small, ink)
		if j.Stage != solver.Kinematic && j.Stage != solver.PawnToWorld {
			d.Ending(strconv.Itoa(j.Pairs), right(pairs), Small, ink)
		}
		if d.Interactive {
			d.Ending(strconv.FormatInt(j.Time.Round(time.Microsecond).Microseconds(), 10), right(took), Small, assets.Muted)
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
		d.Centred("AB"[side:side+1], cell.Centre().Add(display.V(float64(i-1)*13, 0)), Small, ink)
	}
}
