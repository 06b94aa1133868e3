package workspace

import (
	"math"

	"aoiviz/engine/solver"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/session"
	"aoiviz/ui/internal/widget"
)

// tickStepper moves the playhead through the parts of a tick: its worker steps, or its solver jobs.
type tickStepper struct {
	playback  *playback.Playback
	session   *session.Session
	toast     *widget.Toast
	recompute bool // the user has asked for a recording's worker steps
}

// stepWorker continues into the nearest tick that has worker steps, when this tick has no more.
func (s *tickStepper) stepWorker(by int) {
	p, count := s.playback, s.session.Result().Run.Snapshot.WorkerSteps()
	next := min(p.WorkerStep(), count) + by
	if p.WorkerStep() == 0 && by < 0 {
		next = count
	}
	if 1 <= next && next <= count {
		p.SetWorkerStep(next)
		return
	}
	entry := 1
	if by < 0 {
		entry = math.MaxInt // the last step, however many there turn out to be
	}
	ticks := s.session.Result().Run.Timeline.Steps
	for step := p.Step() + by; 0 <= step && step < len(ticks); step += by {
		if ticks[step].Busy {
			p.Seek(step)
			p.SetWorkerStep(entry)
			return
		}
	}
	s.toast.Show(textfmt.Either(by > 0, "No later worker steps.", "No earlier worker steps."))
}

// stepSolverJob continues into the next or the previous tick, when this tick has no more jobs.
func (s *tickStepper) stepSolverJob(by int) {
	p, count := s.playback, len(solver.Chain())
	job := p.SolverJob() + by
	switch {
	case job > count:
		p.Seek(p.Step() + 1)
		job = 1
	case job == 0 && p.Step() > 0:
		p.Seek(p.Step() - 1)
		job = count
	case job < 0:
		job = count
	}
	p.SetSolverJob(job)
}
