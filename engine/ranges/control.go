package ranges

// Control is how one tick is run. The zero Control runs it as configured.
type Control struct {
	// Probe records the Outcome's Steps.
	Probe bool
	// Choose, if set, replaces the Schedule. It returns the Worker of one of runnable,
	// to go next, and must not keep the slice.
	Choose func(runnable []Pending) (worker int)
	// Replay, if set, is what this tick did on an earlier run, and is taken as
	// given. It is how a tick that ran on threads is visited again.
	Replay *Outcome
}

// Pending is a worker that could take the next step.
type Pending struct {
	Worker  int
	Kind    StepKind
	Channel Channel
}
