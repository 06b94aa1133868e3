package history

import (
	"aoiviz/engine"
	"aoiviz/engine/ranges"
)

// backgroundTicks is a semaphore that limits how many ticks run in the background. An abandoned tick
// keeps its Engine until it ends, so without a limit, a held key could use up the memory.
var backgroundTicks = make(chan struct{}, 6)

// SetInterrupt makes StepToward and RunAhead return, without having run their tick, as soon as a channel
// is closed. The tick continues on another goroutine. A later call waits for that tick only if the
// tick is still needed; after an edit, or a seek to an earlier step, the tick is abandoned.
func (h *History) SetInterrupt(interrupt <-chan struct{}) { h.interrupt = interrupt }

// stepInBackground starts the runner's next step, unless it has been started, and waits for it.
// It reports false if it was interrupted.
func (r *runner) stepInBackground(h *History, control ranges.Control) bool {
	if r.running == nil {
		select {
		case backgroundTicks <- struct{}{}:
		case <-h.interrupt:
			return false
		}
		tick, commands := h.commandsAt(r.next)
		e, auditOnly, done := r.Engine, h.auditOnly, make(chan *engine.Frame, 1)
		r.running, r.hasFrame = done, false
		go func() {
			done <- stepEngine(e, tick, commands, control, auditOnly)
			<-backgroundTicks
		}()
	}
	select {
	case frame := <-r.running:
		r.running = nil
		r.finishStep(h, frame)
		return true
	case <-h.interrupt:
		return false
	}
}

// abandonRunning gives up any run of a step that has not ended.
func (h *History) abandonRunning(step int) {
	for _, r := range []*runner{&h.cursor, &h.lookahead} {
		if r.next == step && r.running != nil {
			*r = runner{}
		}
	}
}
