package history

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/settings"
)

// runner is an Engine at some step of the run, with an Auditor if the run is a log.
// The zero runner has no Engine.
type runner struct {
	*engine.Engine
	auditor  *audit.Auditor
	next     int          // the step that it will run next
	judged   bool         // the auditor has judged the step of frame
	hasFrame bool         // frame is valid; a clone has no frame until it steps
	frame    engine.Frame // the Engine's Frame, with the auditor's findings added

	running <-chan *engine.Frame // if not nil, another goroutine is running the step next, and owns the Engine
}

func (h *History) newRunner(audited bool) runner {
	r := runner{Engine: engine.New(h.config)}
	if log, ok := h.doc.EventLog(); ok && audited && (h.doc.Growing() || log.Summary().Has.AnyEvents()) {
		r.auditor = audit.New(settings.Settings{Engine: h.config, Log: h.logSettings}).WithClockOf(h.doc)
	}
	return r
}

// Frame makes a runner a [document.View] that includes the audit.
func (r *runner) Frame() *engine.Frame { return &r.frame }

// control returns the Control that replays what real threads did on a step, if that was recorded.
func (h *History) control(step int) (c ranges.Control) {
	if step < len(h.threadLog.outcomes) {
		c.Replay = h.threadLog.outcomes[step]
	}
	return c
}

func (r *runner) step(h *History, control ranges.Control) []engine.Command {
	tick, commands := h.commandsAt(r.next)
	r.finishStep(h, stepEngine(r.Engine, tick, commands, control, h.auditOnly))
	return commands
}

func stepEngine(e *engine.Engine, tick world.Tick, commands []engine.Command, control ranges.Control, positionsOnly bool) *engine.Frame {
	if !positionsOnly {
		return e.StepWith(tick, commands, control)
	}
	frame := *e.StepPositions(tick, commands)
	frame.Range, frame.Net = &ranges.Outcome{}, &replication.Outcome{}
	return &frame
}

// finishStep takes the Engine's Frame for the step next, and audits it.
func (r *runner) finishStep(h *History, frame *engine.Frame) {
	if r.frame = *frame; r.frame.Err != nil {
		h.doc.Halt(r.frame.Err)
	}
	r.judged = r.auditor != nil && h.answered(r.next)
	if a, report := r.auditor, &r.frame.Oracle; r.judged {
		log, _ := h.doc.EventLog()
		a.StepLog(&r.frame, log, r.next)
		report.Open, report.Ended = audit.AppendFindings(slices.Clip(report.Open), a.Open), audit.AppendFindings(slices.Clip(report.Ended), a.Ended)
	}
	r.next, r.hasFrame = r.next+1, true
}

func (r *runner) clone() runner {
	c := runner{Engine: r.Clone(), next: r.next}
	if r.auditor != nil {
		c.auditor = r.auditor.Clone()
	}
	return c
}

func (r *runner) size() int {
	if r.auditor == nil {
		return r.Bytes()
	}
	return r.Bytes() + r.auditor.Bytes()
}
