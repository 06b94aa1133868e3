package view

// Mode says what is drawn over the true state of the world.
type Mode int

// The modes are numbered without gaps, with one for each worker at the end, so a Mode
// can be the index in a list of choices.
const (
	ModeTruth  Mode = iota // nothing, except the acting worker's replica during a worker step
	ModeClient             // what the observer's client believes
	ModeSolver             // the selected pawn's way through the solver; needs [Focus.TraceSolver]
	modeFirstWorker
)

// ModeWorker returns the Mode that shows one worker's replica.
func ModeWorker(worker int) Mode { return modeFirstWorker + Mode(worker) }

// Worker returns the worker whose replica the Mode shows, or false for any other Mode.
func (snap Mode) Worker() (worker int, ok bool) {
	return int(snap - modeFirstWorker), snap >= modeFirstWorker
}
