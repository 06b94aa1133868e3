package history

import (
	"iter"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/replays/audit"
	"aoiviz/internal/replays/inspect"
	"aoiviz/internal/replays/settings"
)

// runner is an Engine at some point of the run, and the audit of a log beside it.
// The zero runner is nowhere.
type runner struct {
	*engine.Engine
	auditor *audit.Auditor
	next    int          // the step that it would run
	framed  bool         // it ran the step before
	frame   engine.Frame // the Engine's, with the auditor's findings too
}

func (h *History) start(audited bool) runner {
	r := runner{Engine: engine.New(h.config)}
	if audited && h.doc.Log != nil && (h.doc.Live() || h.doc.Log.Summary().Has.AnyEvents()) {
		r.auditor = audit.New(settings.Settings{Engine: h.config, Log: h.log})
	}
	return r
}

// Frame makes a runner an [inspect.View] that includes the audit.
func (r *runner) Frame() *engine.Frame { return &r.frame }

// control makes real threads do again what they did the first time.
func (h *History) control(step int) (c ranges.Control) {
	if step < len(h.happened.outcomes) {
		c.Replay = h.happened.outcomes[step]
	}
	return c
}

func (r *runner) step(h *History, control ranges.Control) []engine.Command {
	tick, commands := h.step(r.next)
	if r.frame = *r.StepWith(tick, commands, control); r.frame.Err != nil {
		h.doc.Halt(r.frame.Err)
	}
	if a, report := r.auditor, &r.frame.Oracle; a != nil {
		a.Step(&r.frame, h.doc.Log.Reports(r.next), h.doc.Log.Summary().Has)
		report.Open, report.Ended = audit.Findings(slices.Clip(report.Open), a.Open), audit.Findings(slices.Clip(report.Ended), a.Ended)
	}
	r.next, r.framed = r.next+1, true
	return commands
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

// Needs says what Play must work out.
type Needs struct {
	Engine bool // even in a recording
	Audit  bool // of a log that has events
	Steps  int  // to play a scenario on past its end

	// Await, if set, is asked for the step after the last that there is so far, and
	// may wait for it, as [replays.Document.Await] does. Play ends if it reports false.
	Await func(step int) bool
}

// Tick is one step of Play. It is valid until the next.
type Tick struct {
	inspect.View // what happened: in a recording, as it was recorded
	Step         int
	Engine       *engine.Engine // nil in a recording, unless it is needed
	Commands     []engine.Command
	Differs      bool // a recording's moves are being run again, and went another way
}

// Play goes through the run once, from the start, and keeps nothing. It leaves the cursor alone.
func (h *History) Play(needs Needs) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		r, recorded, past := h.start(needs.Audit), h.Recorded(), h.doc.Recording
		player := past.Play()
		for step := 0; step < h.Steps() || h.doc.Endless && step < needs.Steps || needs.Await != nil && needs.Await(step); step++ {
			t := Tick{Step: step, View: &r}
			if needs.Engine || !recorded {
				t.Commands, t.Engine = r.step(h, h.control(step)), r.Engine
			}
			if past != nil && step < past.Len() {
				if player.Seek(step); recorded {
					t.View, t.Commands = player, past.Own(step)
				} else {
					t.Differs = player.Differs(t.Frame())
				}
			}
			if r.frame.Err != nil || past != nil && past.Err() != nil || !yield(t) {
				return
			}
		}
	}
}
