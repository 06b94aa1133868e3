package view

import (
	"cmp"
	"math"
	"time"

	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
)

// CueState is the combined effect of a scenario's cues, up to and including one tick.
type CueState struct {
	Caption         string
	Select          []string
	View            document.CueView // "" if no cue has set a view
	Slow            float64
	Hold            time.Duration // how long to pause on this tick
	PlayWorkerSteps bool          // play this tick's worker steps one by one

	SelectChanged, ViewChanged, CameraMoving bool // a cue of that kind takes effect on this tick

	cameraCues []document.Cue
	tick       world.Tick
}

// CuesAt applies a document's cues up to and including a tick.
func CuesAt(doc *document.Document, tick world.Tick) CueState {
	state := CueState{Slow: 1, tick: tick}
	for _, c := range doc.Cues {
		now := c.Tick == tick
		switch {
		case c.Tick > tick:
			return state
		case c.Caption != nil:
			state.Caption = *c.Caption
		case c.Select != nil:
			state.Select, state.SelectChanged = c.Select, now
		case c.Camera != nil:
			state.cameraCues = append(state.cameraCues, c)
			state.CameraMoving = tick-c.Tick <= world.Tick(c.Camera.Over) || c.Camera.Follow != ""
		case c.View == document.InsideView:
			state.PlayWorkerSteps = now
		case c.View != "":
			state.View, state.ViewChanged = c.View, now
		case c.Slow > 0:
			state.Slow = c.Slow
		case now:
			state.Hold += c.Hold
		}
	}
	return state
}

// SelectsOrSwitches reports whether a cue on this tick changes the selection or the mode.
func (state CueState) SelectsOrSwitches() bool { return state.SelectChanged || state.ViewChanged }

// TickDuration returns how long a step is shown during playback. A long gap between a log's
// ticks is shortened.
func TickDuration(doc *document.Document, step int, rate float64) time.Duration {
	const longestSeconds = 2
	ticks := world.Tick(1)
	if doc.Unbounded() || step+1 < doc.Steps() {
		ticks = doc.Tick(step+1) - doc.Tick(step)
	}
	state := CuesAt(doc, doc.Tick(step))
	return time.Duration(min(float64(ticks)/rate, longestSeconds)*state.Slow*float64(time.Second)) + state.Hold
}

// Focus returns f with the entities that the cues have selected. A single selected entity
// becomes the observer if isPlayer is true for it, and otherwise the subject.
func (state CueState) Focus(f Focus, isPlayer func(id string) bool) Focus {
	switch {
	case len(state.Select) == 2:
		f.Observer = state.Select[0]
		f.Subject = state.Select[1]
		f.Selected = state.Select[1]
		f.ObserverFixed = true
	case len(state.Select) == 1 && isPlayer(state.Select[0]):
		f.Observer = state.Select[0]
		f.Subject = ""
		f.Selected = state.Select[0]
		f.ObserverFixed = true
	case len(state.Select) == 1:
		f.Subject, f.Selected = state.Select[0], state.Select[0]
	}
	return f
}

// Camera returns the result of applying the camera cues to the initial camera.
func (state CueState) Camera(initial Camera, snap *Snapshot, viewport display.Rect) Camera {
	camera := initial
	for _, cue := range state.cameraCues {
		move, to := cue.Camera, camera
		if b, alive := snap.Body(move.Follow); alive {
			to.CentreOn(b.Pos)
		}
		switch {
		case move.At != nil:
			to.CentreOn(*move.At)
		case move.Follow == "" && move.WidthCm == 0:
			to = initial
		}
		if move.WidthCm > 0 {
			to.PointsPerCm = min(viewport.Width()/float64(move.WidthCm), maxPerCm)
		}
		t := min(float64(state.tick-cue.Tick+1)/float64(cmp.Or(move.Over, 1)), 1)
		t = t * t * (3 - 2*t) // smoothstep easing
		camera = Camera{
			XCm: camera.XCm + (to.XCm-camera.XCm)*t, YCm: camera.YCm + (to.YCm-camera.YCm)*t, PointsPerCm: camera.PointsPerCm * math.Pow(to.PointsPerCm/camera.PointsPerCm, t),
		}
	}
	return camera
}

// Mode returns the Mode that the cues have switched to.
func (state CueState) Mode() Mode {
	switch state.View {
	case document.ClientView:
		return ModeClient
	case document.SolverView:
		return ModeSolver
	default:
		return ModeTruth
	}
}
