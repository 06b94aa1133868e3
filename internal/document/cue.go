package document

import (
	"time"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Cue is a script step that changes only how a run is shown. A field that is nil
// or zero leaves that part of the display as it was.
type Cue struct {
	Tick    world.Tick
	Caption *string
	Camera  *CameraCue
	Select  []string // the observer and then the subject; or one id, which is the observer if it is a player
	View    CueView
	Slow    float64       // how many times slower than real time to play
	Hold    time.Duration // how long to pause on this tick
}

// CameraCue says where the camera goes. The zero CameraCue returns it to the initial view.
type CameraCue struct {
	At      *geom.Point
	Follow  string
	WidthCm int32
	Over    int // how many ticks the move takes
}

// CueView is the view that a [Cue] switches to.
type CueView string

// The views.
const (
	TruthView  CueView = "truth"
	ClientView CueView = "client"
	SolverView CueView = "solver"
	InsideView CueView = "inside" // the workers' steps one by one, for the cue's own tick only
)
