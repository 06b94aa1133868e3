package history

import (
	"iter"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/internal/document"
)

// PlayOptions says what Play must compute.
type PlayOptions struct {
	Engine bool // run an Engine, even in a recording
	Audit  bool // audit a log that has events
	Steps  int  // the least number of steps of a scenario to play, even recording its end

	// Await, if set, is called when Play has run out of steps. It may wait for the
	// given step, as [document.Document.Await] does. Play ends if Await reports false.
	Await func(step int) bool
}

// Tick is one step of Play. It is valid until the next step.
type Tick struct {
	document.View // the recorded results in a recording, and otherwise the computed results
	Step          int
	Engine        *engine.Engine // nil in a recording, unless PlayOptions.Engine is set
	Commands      []engine.Command
	Differs       bool // a recording's moves were simulated, and gave other events
}

// Finish is like Drain, but uses less memory. Call it only once Play has ended.
func (t Tick) Finish() []oracle.Finding {
	if r, computed := t.View.(*runner); computed {
		return r.Finish()
	}
	return t.Drain()
}

// Play yields each step of the run once, from the start. It keeps no keyframes or
// timeline, and does not move the cursor. It runs every stage, even if the History is AuditOnly.
func (h *History) Play(options PlayOptions) iter.Seq[Tick] {
	h = h.WithAuditOnly(false)
	return func(yield func(Tick) bool) {
		r, playBack, recording := h.newRunner(options.Audit), h.Recorded(), h.recorded
		var player document.Player
		if recording != nil {
			player = recording.Play()
		}
		for step := 0; step < h.Steps() || h.doc.Unbounded() && step < options.Steps || options.Await != nil && options.Await(step); step++ {
			t := Tick{Step: step, View: &r}
			if options.Engine || !playBack {
				t.Commands, t.Engine = r.step(h, h.control(step)), r.Engine
			}
			if recording != nil && step < recording.Len() {
				if player.Seek(step); playBack {
					t.View, t.Commands = player, recording.RecordedCommands(step)
				} else {
					t.Differs = player.Differs(t.Frame())
				}
			}
			if r.frame.Err != nil || recording != nil && recording.Err() != nil || !yield(t) {
				return
			}
		}
	}
}
