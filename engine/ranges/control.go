package ranges

// Control changes how one tick is run. The zero Control runs the tick as configured.
type Control struct {
	// Probe makes the tick record Outcome.Steps.
	Probe bool
	// Choose, if set, replaces the Schedule. It picks the element of runnable that
	// takes the next step, and returns its Worker. It must not keep the slice.
	Choose func(runnable []Pending) (worker int)
	// Replay, if set, is this tick's Outcome from an earlier run. The System
	// applies that Outcome and does not run its workers. Use it to repeat a tick
	// that ran under Threads.
	Replay *Outcome
}

// Pending is a worker that could take the next step.
type Pending struct {
	Worker  int
	Kind    StepKind
	Channel Channel
}
