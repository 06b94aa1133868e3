package history

import (
	"iter"

	"aoiviz/engine"
	"aoiviz/internal/document"
)

// PlayOptions says what Play must compute.
type PlayOptions struct {
	Engine bool // even in a recording
	Audit  bool // of a log that has events
	Steps  int  // to play a scenario on past its end

	// Await, if set, is asked for the step after the last that there is so far, and
	// may wait for it, as [document.Document.Await] does. Play ends if it reports false.
	Await func(step int) bool
}

// Tick is one step of Play. It is valid until the next.
type Tick struct {
	document.View // what happened: in a recording, as it was recorded
	Step          int
	Engine        *engine.Engine // nil in a recording, unless it is needed
	Commands      []engine.Command
	Differs       bool // a recording's moves are being run again, and went another way
}

// Play goes through the run once, from the start, and keeps nothing. It leaves the cursor alone.
func (h *History) Play(options PlayOptions) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		r, recorded, past := h.start(options.Audit), h.Recorded(), h.recorded
		var player document.Player
		if past != nil {
			player = past.Play()
		}
		for step := 0; step < h.Steps() || h.doc.Unbounded() && step < options.Steps || options.Await != nil && options.Await(step); step++ {
			t := Tick{Step: step, View: &r}
			if options.Engine || !recorded {
				t.Commands, t.Engine = r.step(h, h.control(step)), r.Engine
			}
			if past != nil && step < past.Len() {
				if player.Seek(step); recorded {
					t.View, t.Commands = player, past.RecordedCommands(step)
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
